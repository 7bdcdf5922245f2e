"""`ttw up --url`, from a first failure to a story, behind a proxy that it must not use."""

import json
import subprocess

import pytest

from testbed.dialects import KEY, DialectServer, error
from testbed.outside import ProxyServer
from testbed.player import Player, ok
from testbed.stack import Stack, only, ttw, wait_for
from ttwcli.stack.programs import NATS, REDIS, python_job

pytestmark = pytest.mark.stack


@pytest.fixture(autouse=True)
def fetched_servers():
    """The test's proxy leads nowhere, so nothing can be downloaded behind it."""
    for program in (NATS, REDIS):
        if not program.find():
            subprocess.run(python_job("fetch", "ttwcli.stack.fetch", program.name).argv, check=True)


def test_a_stack_on_one_server_says_what_fails_then_learns_the_dialect_and_plays(tmp_path):
    with DialectServer("azure") as server, ProxyServer(lambda *_: ("127.0.0.1", 1)) as proxy:
        url = server.url.replace("127.0.0.1", "localhost")
        proxied = {"ALL_PROXY": f"socks5://{proxy.address}", "no_proxy": "", "NO_PROXY": ""}
        flags = [f"--url={url}", "--model=m", "--api-key-env=WOOD_KEY"]
        flags += only("orchestrator", "creature-worker", "narrator")
        sound, server.answer = server.answer, lambda *_: error(f"{KEY} has no funds", 402)
        with Stack(tmp_path, None, {"WOOD_KEY": KEY} | proxied, flags) as stack:
            player = Player(stack)
            player.turn()
            wait_for(lambda: "[key] has no funds; add credit" in stack.output(), "the warning")
            # This shell does not hold the key, so the decision is the worker's.
            failed = ttw("doctor", "--data-dir", tmp_path, env=proxied)
            assert failed.returncode == 1 and "[key] has no funds; add credit" in failed.stdout
            assert "has no funds" in player.traces("creature")[0]["reason"]
            shown = json.dumps([player.events("decision"), player.narration(1)])
            assert "has no funds" not in shown

            server.answer = sound
            player.turn()
            assert [row["outcome"] for row in player.traces("creature")[5:]] == ["valid"] * 5
            assert player.narration(2)["source"] == "model"
            passed = ttw("doctor", "--data-dir", tmp_path, env=proxied)
            assert passed.returncode == 0 and "cap_field: max_completion_tokens" in passed.stdout
            assert stack.engines()["own"]["learned"]["omit"] == ["temperature"]
            assert ok(player.get("/council"))["seats"]["pip"]["params_b"] is None
            assert KEY not in stack.logs() + json.dumps(player.export())
    assert proxy.asked == []
