import json

import pytest

from testbed.dialects import KEY, DialectServer
from testbed.fake_engine import FakeEngine, completion, obeying
from testbed.stack import ttw
from ttwcli.council import smoke_test
from ttwcore.contracts.base import BadInput


def council_of(folder, sleeps_after_s=None, **urls):
    engines = {
        name: {"url": url, "model": name, "sleeps_after_s": sleeps_after_s}
        for name, url in urls.items()
    }
    (file := folder / "council.yaml").write_text(json.dumps({"engines": engines}))
    return str(file)


def test_smoke_tells_a_sound_engine_from_a_loose_and_a_locked_one(tmp_path):
    with FakeEngine() as sound, FakeEngine() as loose, FakeEngine() as locked:
        loose.behave = lambda body: completion(f"```json\n{obeying(body)}\n```")
        sound.behave = lambda body: completion(obeying(body).replace("wood is busy", "Heron died"))
        locked.status = 401
        council = council_of(tmp_path, sound=sound.url, loose=loose.url, locked=locked.url)
        done = ttw("smoke", "--council", council, "--json")
    rows = {row["engine"]: (row["obeyed"], row["asked"]) for row in json.loads(done.stdout)}
    assert rows == {"sound": (5, 5), "loose": (0, 5), "locked": (0, 0)}
    assert done.returncode == 1
    assert "ttw: loose: a reply broke the schema" in done.stderr
    assert "ttw: locked: the engine refused the API key" in done.stderr


def test_smoke_waits_out_a_cold_start_and_wakes_only_the_engine_named(tmp_path):
    with FakeEngine() as cold, FakeEngine() as other:
        cold.status = 503
        council = council_of(tmp_path, 300, cold=cold.url, other=other.url)
        (result,) = smoke_test.smoke(council, ["Cold"], lambda _: setattr(cold, "status", 200))
    assert result.cold_start_s >= 2
    assert (result.obeyed, result.fault, other.probes) == (5, None, 0)
    assert "5/5" in smoke_test.as_text([result])


@pytest.mark.parametrize(
    ("url", "key", "fault"),
    [
        ("", "k", "TTW_TRADER_URL is not set"),
        ("127.0.0.1:8000", "k", "TTW_TRADER_URL must be an http"),
        ("http://wood.invalid/v1", " ", "TTW_ENGINE_KEY is not set"),
        ("http://wood.invalid/v1", "wk-\N{HORIZONTAL ELLIPSIS}", "TTW_ENGINE_KEY holds char"),
    ],
)
def test_a_wrong_variable_is_named_before_any_gpu_is_woken(monkeypatch, url, key, fault):
    monkeypatch.setenv("TTW_TRADER_URL", url)
    monkeypatch.setenv("TTW_ENGINE_KEY", key)
    with pytest.raises(BadInput, match=fault):
        smoke_test.smoke("full", ["trader"], print)


@pytest.mark.parametrize("name", ["azure", "groq"])
def test_smoke_passes_on_a_dialect_and_shows_what_was_learned(name, tmp_path, monkeypatch):
    monkeypatch.setenv("WOOD_KEY", KEY)
    with DialectServer(name) as server:
        engine = {"url": server.url, "model": "m", "api_key_env": "WOOD_KEY"}
        (file := tmp_path / "council.yaml").write_text(json.dumps({"engines": {"one": engine}}))
        (result,) = smoke_test.smoke(str(file), [], print)
    assert (result.obeyed, result.fault) == (5, None)
    assert "one has learned the profile {" in smoke_test.as_text([result])
