import pytest

from testbed.boards import node
from testbed.fake_engine import FakeEngine, completion
from testbed.stack import Stack, only, ttw, wait_for
from testbed.wiki import plays
from testbed.wiki.looking import Watcher

pytestmark = pytest.mark.stack
BOARD = """
name: memo
nodes:
  - {id: write, at: [0, 0], phase: build, task: Write a memo., artifact: memo.txt}
"""


@pytest.fixture(scope="module")
def forged(tmp_path_factory):
    args = [*only("orchestrator", "creature-worker", "wiki-sync"), "--forge"]
    with Stack(tmp_path_factory.mktemp("forged"), args=args) as stack:
        yield stack


def run(folder, stack, *flags, board=BOARD):
    (file := folder / "board.yaml").write_text(board)
    return ttw("board", "run", file, "--yes", "--mirror", "--data-dir", stack.data_dir, *flags)


def test_it_waits_for_the_forge_and_an_edit_on_her_own_model_carries_on_there(forged, tmp_path):
    done, watcher = run(tmp_path, forged), Watcher(forged.info["forge"])
    assert done.returncode == 0, done.stdout + done.stderr
    (milestone,), (pull,) = watcher.every("milestones", state="all"), watcher.get("pulls")
    assert milestone["state"] == "closed"
    pushed = watcher.http.get("raw/memo.txt", params={"ref": pull["head"]["ref"]})
    assert pushed.text == (tmp_path / "out/memo.txt").read_text()
    assert "runs waiting" in ttw("doctor", "--data-dir", forged.data_dir).stdout

    with FakeEngine() as engine:
        engine.behave = lambda _: completion("Her memo.")
        edited = BOARD.replace("a memo", "a short memo")
        done = run(tmp_path, forged, "--url", engine.url, "--model", "mine", board=edited)
    assert done.returncode == 0 and "Starting a stack" not in done.stdout, done.stdout + done.stderr
    (same,), (again,) = watcher.every("milestones", state="all"), watcher.get("pulls")
    assert (same["id"], again["id"]) == (milestone["id"], pull["id"])
    assert (
        watcher.http.get("raw/memo.txt", params={"ref": pull["head"]["ref"]}).text == "Her memo.\n"
    )


def test_the_doctor_names_a_run_whose_file_the_forge_refuses(forged):
    def examined():
        done = ttw("doctor", "--data-dir", forged.data_dir)
        return done.returncode and done.stdout

    # The repository's README.md is a file, so nothing can be put under it.
    nodes = [node("a", 0, "build", artifact="README.md/a.txt")]
    board = plays.workshop(forged, {"units": ["rif"], "nodes": nodes}, {}, mirror=True)
    board.work("a", "rif")
    found = wait_for(examined, "the fault", 240)
    assert f"run {board.id}: the forge refused the file README.md/a.txt" in found
    assert f"DELETE {forged.api}/v1/runs/{board.id}" in found
    board.call("DELETE", "").raise_for_status()
    wait_for(lambda: not examined(), "the fault to clear", 240)


def test_a_running_stack_without_a_forge_is_refused(stack, tmp_path):
    done = run(tmp_path, stack)
    assert done.returncode and "ttw up --forge" in done.stderr
    assert not (tmp_path / "out/memo.txt").exists()
