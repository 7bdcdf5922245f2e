import csv
import subprocess
import sys

import pytest

from tests.support.stack import clean_env


@pytest.mark.stack
def test_the_locust_file_plays_turns_without_a_failure(stack, tmp_path):
    argv = [sys.executable, "-m", "locust", "-f", "bench/locustfile.py", "--headless", "-u", "4"]
    argv += ["-r", "4", "-t", "4s", "-s", "30", "--host", stack.api, "--csv", tmp_path / "load"]
    env = clean_env({"TTW_OPERATOR_TOKEN": stack.operator_token})
    done = subprocess.run(argv, env=env, capture_output=True, text=True, timeout=180)
    assert done.returncode == 0, done.stderr
    with (tmp_path / "load_stats.csv").open() as file:
        rows = {row["Name"]: row for row in csv.DictReader(file)}
    assert int(rows["played"]["Request Count"]) > 0 and rows["Aggregated"]["Failure Count"] == "0"
