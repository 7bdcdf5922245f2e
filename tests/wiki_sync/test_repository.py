"""Whom the mirror trusts, on a real Gitea."""

import json
import secrets
from types import SimpleNamespace

import httpx
import pytest

from ttw_wiki_sync.forge.client import Forge, ForgeFault
from ttw_wiki_sync.forge.repository import open_repository, register_webhook

pytestmark = pytest.mark.stack


@pytest.fixture(scope="module")
def guild(forge):
    """An organisation's repository, with a team that writes and a team that only reads."""
    login, url = (
        json.loads((forge.data_dir / "forge/login.json").read_text()),
        forge.info["forge"]["url"],
    )
    password = secrets.token_hex()
    with httpx.Client(
        base_url=f"{url}/api/v1", auth=(login["user"], login["password"]), timeout=120
    ) as http:

        def post(path, auth=http.auth, **body):
            return http.post(path, json=body, auth=auth).raise_for_status().json()

        def token(user, auth):
            scopes = ["write:repository", "write:issue"]
            return post(f"/users/{user}/tokens", auth, name="guild", scopes=scopes)["sha1"]

        post("/orgs", username="guild")
        post("/orgs/guild/repos", name="wood", private=True)
        for right in ("read", "write"):
            user = f"can-{right}"
            post(
                "/admin/users",
                username=user,
                email=f"{user}@wood.invalid",
                password=password,
                must_change_password=False,
            )
            units = dict.fromkeys(("repo.code", "repo.issues", "repo.pulls"), right)
            team = post(
                "/orgs/guild/teams",
                name=right,
                permission=right,
                units_map=units,
                includes_all_repositories=True,
            )
            http.put(f"/teams/{team['id']}/members/{user}").raise_for_status()
        tokens = {
            "admin": token(login["user"], http.auth),
            "writer": token("can-write", ("can-write", password)),
        }
    return SimpleNamespace(connect=lambda who: Forge(url, "guild/wood", tokens[who]))


@pytest.mark.parametrize("who", ["admin", "writer"])
async def test_a_team_that_only_reads_and_a_deleted_account_are_strangers(guild, who):
    forge = guild.connect(who)
    assert "can-read" in {one["login"] for one in await forge.get("/assignees")}
    repository = await open_repository(forge)
    trusted = [
        await repository.has_collaborator(name) for name in ("can-write", "can-read", "Ghost")
    ]
    # Nothing shows an admin's token who is in the team that writes, but a token knows its own user.
    assert trusted == [who == "writer", False, False]


async def test_a_forge_that_lists_no_assignees_can_still_be_mirrored_to(guild, monkeypatch):
    forge = guild.connect("admin")
    get = forge.get
    monkeypatch.setattr(
        forge, "get", lambda path: get(path.replace("/assignees", "/no-such-route"))
    )
    assert "guild" in (await open_repository(forge)).writers


async def test_a_token_with_no_right_to_add_a_webhook_gets_the_refusal_that_means_polling(guild):
    with pytest.raises(ForgeFault) as fault:
        await register_webhook(guild.connect("writer"), "http://127.0.0.1:1/hook", "secret")
    assert fault.value.status == 403
