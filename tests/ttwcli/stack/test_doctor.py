import json

import pytest

from testbed.dialects import KEY, DialectServer, error
from testbed.fake_engine import FakeEngine
from testbed.stack import ttw
from ttwcli.stack.doctor import examine


@pytest.fixture
def council(tmp_path, canned, monkeypatch):
    monkeypatch.setenv("BIG_KEY", "wrong-key")
    engine = f"model: big, params_b: 1, url: '{canned.url}/v1', api_key_env: BIG_KEY"
    (tmp_path / "council.yaml").write_text(f"engines:\n  big: {{{engine}}}\n")
    return str(tmp_path / "council.yaml")


@pytest.mark.parametrize(
    ("status", "body", "text"),
    [
        (
            401,
            b'{"error": "Key wrong-key is spent"}',
            "Key [key] is spent; put the right key in BIG",
        ),
        (402, b'{"error": "No funds"}', "No funds; add credit"),
        (404, b"{}", "ending in /v1"),
        (200, b'{"data": [{"id": "big"}]}', "is not a chat completion"),
        (200, b'{"choices": [{"message": {"content": "Hi!"}}]}', "can follow a JSON schema"),
    ],
)
def test_an_engine_that_cannot_decide_fails_with_cause_and_mend(
    tmp_path, canned, council, status, body, text
):
    canned.status, canned.body = status, body
    finding = list(examine(tmp_path / "data", council))[-1]
    assert (finding.subject, finding.verdict) == ("engine big", "FAIL")
    assert text in finding.text
    assert not (tmp_path / "data").exists()


def findings_for(folder, **engine):
    (file := folder / "council.yaml").write_text(json.dumps({"engines": {"big": engine}}))
    return {finding.subject: finding for finding in examine(folder / "data", str(file))}


def test_a_sound_engine_passes_by_a_real_decision_and_shows_what_it_learned(tmp_path, monkeypatch):
    monkeypatch.setenv("BIG_KEY", KEY)
    with DialectServer("gemini") as server:
        found = findings_for(tmp_path, url=server.url, model="big", api_key_env="BIG_KEY")
    assert found["engine big"].verdict == found["council"].verdict == "ok"
    assert found["engine big"].text.endswith("valid; it has learned the profile {omit: [seed]}")
    assert "big, of unknown size" in found["council"].text


def test_a_wrong_model_is_shown_those_that_are_served_and_a_size_of_zero_fails(tmp_path):
    with FakeEngine() as server:
        server.behave = lambda _: error("No such model", 404)
        found = findings_for(tmp_path, url=server.url, model="big", params_b=0)
    assert found["engine big"].text.endswith("to what it serves: fake")
    assert found["council"].verdict == "FAIL"


def test_an_engine_that_scales_to_zero_is_not_woken(tmp_path, canned):
    engine = f"model: big, params_b: 1, url: '{canned.url}/v1', sleeps_after_s: 60"
    (file := tmp_path / "council.yaml").write_text(f"engines:\n  big: {{{engine}}}\n")
    assert "ttw smoke" in list(examine(tmp_path / "data", str(file)))[-1].text
    assert not canned.asked.is_set()


@pytest.mark.stack
def test_a_healthy_stack_passes(stack):
    done = ttw("doctor", "--data-dir", stack.data_dir)
    assert done.returncode == 0, done.stdout
    assert {"nats", "redis", "orchestrator", "console", "instinct"} <= set(done.stdout.split())
