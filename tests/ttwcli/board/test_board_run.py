import subprocess

import pytest

from testbed.board_api import noting
from testbed.fake_engine import FakeEngine
from testbed.stack import TTW, clean_env, ttw
from ttwcli.board.starter import write_starter

pytestmark = pytest.mark.stack


def board_run(file, stack, *flags, typed=""):
    data_dir = stack.data_dir if stack else file.parent / "data"
    argv = [*TTW, "board", "run", file, f"--data-dir={data_dir}", *flags]
    env = clean_env({"HF_HUB_OFFLINE": "1"})
    return subprocess.run(argv, input=typed, env=env, capture_output=True, text=True, timeout=600)


def taken_up(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return [line.partition(":")[0] for line in done.stdout.splitlines() if "takes it up" in line]


def test_it_asks_resumes_and_after_an_edit_runs_only_what_is_affected(stack, tmp_path):
    file, store = write_starter(tmp_path), tmp_path / "out/src/store.js"
    stopped = board_run(file, stack, typed="\n")
    assert stopped.returncode == 1 and "A pause is waiting" in stopped.stdout
    assert f"{stack.info['console']}/#run=" in stopped.stdout

    assert taken_up(board_run(file, stack, typed="vue\n3\n1\n\n")) == ["design", "store"]
    assert "Pinia" in store.read_text() and "Runes" not in store.read_text()
    assert taken_up(board_run(file, stack)) == []

    file.write_text(file.read_text().replace("the basket store", "the state store"))
    store.write_text("// mine\n")
    assert taken_up(board_run(file, stack, "--yes")) == ["store"]
    assert store.with_name("store.js.yours").read_text() == "// mine\n"

    assert taken_up(board_run(file, stack, "--yes", "--decide=choose=Svelte")) == [
        "design",
        "store",
    ]
    assert "Runes" in store.read_text() and "Pinia" not in store.read_text()


def test_with_her_own_endpoint_it_starts_a_stack_and_downloads_no_model(tmp_path):
    file, out = write_starter(tmp_path), tmp_path / "results"
    with FakeEngine() as engine:
        engine.behave = noting
        flags = ["--url", engine.url, "--model", "mine", "--out", out]
        done = board_run(file, None, *flags, typed="\n" * 4)
    assert taken_up(done) == ["survey", "choose", "design", "store"]
    assert (out / "src/store.js").read_text() == "A note on state.\n"
    design = str(engine.requests[2]["messages"])
    assert "Pinia" in design and "Runes" not in design
    logs = {path.stem for path in tmp_path.glob("data/logs/*.log")}
    assert "curator" in logs and "ollama" not in logs
    assert "[31msmall" in done.stdout and "\x1b" not in done.stdout


def test_a_url_needs_its_model(tmp_path):
    done = ttw("board", "run", write_starter(tmp_path), "--url", "http://127.0.0.1:1/v1")
    assert done.returncode == 2 and "--model" in done.stderr


def test_a_node_that_fails_at_the_server_is_reported_in_the_servers_words(tmp_path):
    with FakeEngine() as engine:
        engine.behave = lambda _: (402, {"error": {"message": "No funds left"}})
        done = board_run(
            write_starter(tmp_path), None, "--url", engine.url, "--model", "mine", "--yes"
        )
    assert done.returncode == 1 and "out of credit (HTTP 402); cause: No funds" in done.stdout
