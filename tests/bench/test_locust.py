import json
import subprocess
import sys

import pytest

from testbed.stack import clean_env

TURNS = 40
# It ends by a count, since a busy machine may play no turn in a given time.
ENOUGH = f"""
import gevent
from locust import events


@events.test_start.add_listener
def quit_after_enough_turns(environment, **_):
    def watch():
        stats = environment.stats
        while stats.get("played", "TURN").num_requests < {TURNS} and not stats.errors:
            gevent.sleep(0.1)
        environment.runner.quit()

    gevent.spawn(watch)
"""


@pytest.mark.stack
def test_the_locust_file_plays_turns_without_a_failure(stack, tmp_path):
    (enough := tmp_path / "enough.py").write_text(ENOUGH)
    argv = [sys.executable, "-m", "locust", "-f", f"bench/locustfile.py,{enough}", "--headless"]
    argv += ["-u", "4", "-r", "4", "-s", "30", "--host", stack.api, "--json"]
    env = clean_env({"TTW_OPERATOR_TOKEN": stack.operator_token})
    done = subprocess.run(argv, env=env, capture_output=True, text=True, timeout=180)
    assert done.returncode == 0, done.stderr
    rows = {(row["method"], row["name"]): row for row in json.loads(done.stdout)}
    assert rows["TURN", "played"]["num_requests"] >= TURNS
    assert not any(row["num_failures"] for row in rows.values())
