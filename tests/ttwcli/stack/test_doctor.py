import pytest

from testbed.stack import Stack, only, ttw, wait_for
from ttwcli.stack.doctor import examine


@pytest.fixture
def council(tmp_path, canned, monkeypatch):
    monkeypatch.setenv("BIG_KEY", "wrong")
    engine = f"model: big, params_b: 1, url: '{canned.url}/v1', api_key_env: BIG_KEY"
    (tmp_path / "council.yaml").write_text(f"engines:\n  big: {{{engine}}}\n")
    return str(tmp_path / "council.yaml")


@pytest.mark.parametrize(
    ("status", "body", "verdict", "text"),
    [
        (200, b'{"data": [{"id": "big:latest"}]}', "ok", "serves big"),
        (200, b'{"data": [{"id": "other"}]}', "FAIL", "set `model` to what it serves: other"),
        (401, b"{}", "FAIL", "put the right key in BIG_KEY"),
        (404, b"{}", "FAIL", "ending in /v1"),
        (503, b"{}", "note", "is waking"),
    ],
)
def test_an_engine_is_checked_with_no_stack(tmp_path, canned, council, status, body, verdict, text):
    canned.status, canned.body = status, body
    finding = list(examine(tmp_path / "data", council))[-1]
    assert (finding.subject, finding.verdict) == ("engine big", verdict)
    assert text in finding.text
    assert not (tmp_path / "data").exists()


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


@pytest.mark.stack
def test_a_running_engine_with_a_wrong_key_fails_with_its_mend(tmp_path, canned, council):
    canned.status = 401
    with Stack(tmp_path / "data", council, args=only("orchestrator", "creature-worker")) as stack:
        wait_for(lambda: stack.engines()["big"]["state"] == "down", "the worker's report")
        done = ttw("doctor", "--data-dir", stack.data_dir)
    assert done.returncode == 1
    assert "put the right key in BIG_KEY" in done.stdout
