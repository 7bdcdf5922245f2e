import json
import re

import httpx
import pytest

from testbed.stack import Stack, only
from ttwcli.stack.doctor import examine
from ttwcli.stack.forge_check import forge_fault
from ttwcli.stack.stackfile import ForgeAccess

pytestmark = pytest.mark.stack


@pytest.fixture(scope="module")
def forged(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("forged") / "my wood", args=[*only(), "--forge"]) as stack:
        yield stack


def repository(stack: Stack) -> httpx.Client:
    forge = stack.info["forge"]
    return httpx.Client(
        base_url=f"{forge['url']}/api/v1/repos/{forge['repo']}",
        headers={"Authorization": f"token {forge['token']}"},
        timeout=60,
    )


def test_the_printed_login_works(forged):
    login = re.search(r"user (\S+), password (\S+)\)", forged.output()).groups()
    me = httpx.get(f"{forged.info['forge']['url']}/api/v1/user", auth=login, timeout=60)
    assert me.json()["login"] == "patron"


def test_a_webhook_reaches_loopback(forged, canned):
    hook = {"url": canned.url, "content_type": "json"}
    with repository(forged) as api:
        body = {"type": "gitea", "active": True, "events": ["issues"], "config": hook}
        api.post("hooks", json=body).raise_for_status()
        api.post("issues", json={"title": "Ring"}).raise_for_status()
    assert canned.asked.wait(60)


def test_the_forge_keeps_its_work_and_its_token_across_a_restart(forged):
    before, file = forged.info["forge"], {"content": "aGk=", "branch": "main"}
    with repository(forged) as api:
        api.post("contents/note.txt", json=file).raise_for_status()
        forged.stop()
        forged.start()
        assert forged.info["forge"] == before
        assert api.get("raw/note.txt").text == "hi"


@pytest.mark.parametrize(
    ("change", "verdict", "text"),
    [
        ({}, "ok", "can write to patron/wood"),
        ({"token": "0" * 40}, "FAIL", "the token was refused; make one with"),
        ({"repo": "patron/gone"}, "FAIL", "no repository patron/gone; create it"),
    ],
)
def test_the_doctor_checks_a_configured_forge(forged, tmp_path, monkeypatch, change, verdict, text):
    for name, value in (forged.info["forge"] | change).items():
        monkeypatch.setenv(f"TTW_FORGE_{name.upper()}", value)
    (finding,) = [each for each in examine(tmp_path, "instinct") if each.subject == "forge"]
    assert finding.verdict == verdict
    assert text in finding.text


@pytest.mark.parametrize(
    ("scopes", "lacks"),
    [(["read:repository"], "issue"), (["read:repository", "write:issue"], "repository")],
)
def test_the_doctor_names_a_scope_that_the_token_lacks(forged, scopes, lacks):
    login = json.loads((forged.data_dir / "forge" / "login.json").read_text())
    forge, asked = forged.info["forge"], {"name": f"without-{lacks}", "scopes": scopes}
    url, auth = f"{forge['url']}/api/v1/users/patron/tokens", (login["user"], login["password"])
    token = httpx.post(url, json=asked, auth=auth, timeout=60).json()["sha1"]
    assert f"lacks the scope write:{lacks}" in forge_fault(ForgeAccess(**forge | {"token": token}))
