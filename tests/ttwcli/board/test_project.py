"""Checked builds and one lasting run: the command's own steps, on a mesh in memory."""

import io
import json
import re
import sys

import pytest

from testbed.boards import node
from testbed.fake_engine import completion
from testbed.memory import fake_mesh
from ttwcli.board._checks import allowed_checks
from ttwcli.board._options import BoardOptions, decisions_of
from ttwcli.board._project import open_run
from ttwcli.board.loader import load_board
from ttwcli.board.results import Results
from ttwcli.board.session import say, work_run
from ttwcore.client import Client
from ttwcore.contracts.base import BadInput

FILES = {
    "stock.py": "def left(stock):\n    return sum(stock.values())\n",
    "test_stock.py": "from stock import left\n\nassert left(dict(rye=4, oat=2)) == 6, 'not six'\n",
    "README.md": "# Stock\n",
}
WRONG = FILES["stock.py"].replace("sum", "max")
CHECK = f"echo ran >> ../ran && {sys.executable} -S test_stock.py"
FLOUR = node("flour", 0, "define", options=["Rye", "Spelt"])


def build(**more):
    return node("build", 0, "build", **{"artifacts": list(FILES), "check": CHECK} | more)


@pytest.fixture(scope="module")
def mesh(tmp_path_factory):
    with fake_mesh(tmp_path_factory.mktemp("mesh")) as running:
        yield running


class Project:
    def __init__(self, mesh, client, folder):
        self.mesh, self.client, self.folder, self.out = mesh, client, folder, folder / "out"
        self.learns, self.prompts = True, []
        mesh.fake.behave = self.reply

    def reply(self, body):
        self.prompts.append(prompt := body["messages"][-1]["content"])
        if "response_format" in body:
            return completion('{"choice": "Rye", "reason": "It keeps."}')
        path = next(iter(re.findall(r"whole of the file (\S+)\. ", prompt)), None)
        is_wrong = path == "stock.py" and not (self.learns and "not six" in prompt)
        return completion(WRONG if is_wrong else FILES.get(path, "A note."))

    def load(self, nodes):
        (file := self.folder / "board.yaml").write_text(json.dumps({"nodes": nodes}))
        return load_board(file)

    def run(self, nodes, tend=None, **flags):
        loaded, results = self.load(nodes), Results(self.out, say)
        options = BoardOptions(None, self.out, **{"yes": True} | flags)
        checks = allowed_checks(loaded.graph, results, options.yes, say)
        self.prompts.clear()
        run = open_run(self.client, loaded, options, results, say)
        self.id = results.progress.run
        return run and work_run(self.client, run, loaded, options, results, checks, tend)

    def view(self):
        return self.client.board(self.id, texts=False)

    def checks_run(self):
        return len(ran.read_text().split()) if (ran := self.folder / "ran").exists() else 0


@pytest.fixture
def project(mesh, tmp_path):
    with Client(mesh.api, mesh.operator_token) as client:
        yield Project(mesh, client, tmp_path)


@pytest.fixture
def typed(monkeypatch):
    return lambda text: monkeypatch.setattr("sys.stdin", io.StringIO(text))


def test_a_three_file_build_whose_check_fails_once_and_then_passes(project, typed, capsys):
    typed("y\n")
    assert project.run([build()], yes=False)
    assert {path: (project.out / path).read_text() for path in FILES} == FILES
    assert (project.checks_run(), len(project.prompts)) == (2, 6)
    assert WRONG.strip() in project.prompts[3] and str(project.out) not in project.prompts[3]
    built, said = project.view().nodes["build"], capsys.readouterr().out
    assert (built.status, built.done, built.check_passed) == ("completed", True, True)
    assert said.count("Run them?") == 1 and "failed in round 1 of 3" in said

    assert project.run([build()], yes=False) and project.checks_run() == 2
    with pytest.raises(EOFError):
        project.run([build(check="true")], yes=False)


def test_after_three_rounds_it_stops_and_a_file_that_the_user_mends_is_taken(project):
    project.learns, nodes = False, [build(), node("next", 1, "design", requires="build")]
    assert project.run(nodes) is False and project.checks_run() == 3
    view = project.view()
    assert "not six" in view.nodes["build"].dispute and not view.nodes["next"].depth

    (project.out / "stock.py").write_text(FILES["stock.py"])
    assert project.run(nodes) and len(project.prompts) == 1
    assert project.view().nodes["build"].edited


def test_a_declined_check_is_not_run_and_the_build_is_said_to_be_unchecked(project, typed, capsys):
    typed("\n")
    assert project.run([build()], yes=False) and project.checks_run() == 0
    assert "Built but not checked: build" in capsys.readouterr().out


def test_a_check_that_hangs_is_stopped_and_is_given_no_token(project, monkeypatch):
    monkeypatch.setenv("TTW_OPERATOR_TOKEN", "hidden")
    hangs = build(artifacts="README.md", check='echo "[$TTW_OPERATOR_TOKEN]"; sleep 600')
    assert project.run([hangs], check_timeout_s=0.1) is False
    dispute = project.view().nodes["build"].dispute
    assert "was stopped after 0.1 s" in dispute and "hidden" not in dispute


def test_after_one_task_of_eight_is_edited_only_it_and_its_followers_are_worked(project, capsys):
    reads = {"b": "a", "c": "a", "d": "b", "e": "c", "f": "d", "g": "e"}
    nodes = [
        node(name, q, "design", task=f"Plan {name}.", context=reads.get(name))
        for q, name in enumerate("abcdefgh")
    ]
    assert project.run(nodes) and len(project.prompts) == 8
    first, nodes[1]["task"] = project.id, "Plan b again."
    assert project.run(nodes, plan=True) is None and project.view().nodes["b"].done
    assert "- d is stale: it follows from b" in capsys.readouterr().out

    assert project.run(nodes) and project.id == first
    assert [re.search(r"Task: Plan (\w)", one)[1] for one in project.prompts] == ["b", "d", "f"]
    said = capsys.readouterr().out
    assert said.index("- kept: a, h, c, e, g") < said.index("takes it up")
    assert "8 of 8 nodes are done, 3 of them just now" in said


def test_a_file_that_the_board_no_longer_makes_is_moved_away_unless_it_was_edited(project):
    assert project.run([build(check=None)])
    (project.out / "README.md").write_text("Mine.")
    assert project.run([build(check=None, artifacts="stock.py")])
    assert not (project.out / "test_stock.py").exists()
    assert (project.out / ".ttw/removed/test_stock.py").exists()
    assert (project.out / "README.md").read_text() == "Mine."


def test_decide_on_the_first_run_answers_the_pause_when_it_comes(project):
    assert project.run([FLOUR], yes=False, decide=["flour=spelt"])
    assert project.view().decisions[0].choice == "Spelt"


def test_a_write_in_is_said_to_be_one(project, capsys):
    assert project.run([FLOUR], decide=["flour=Wheat"])
    assert "flour: Wheat is written in" in capsys.readouterr().out


def test_a_slip_in_decide_is_refused_and_a_write_in_stays_possible(project):
    def decided(said, **flags):
        options = BoardOptions(None, project.out, decide=[f"flour={said}"], **flags)
        return decisions_of(options, project.load([FLOUR]))[0][1]

    for slip in ("Spelr", "sp", "2"):
        with pytest.raises(BadInput, match=r"did you mean Spelt\?.*--write-in"):
            decided(slip)
    assert (decided("Wheat"), decided("Spelr", write_in=True)) == ("Wheat", "Spelr")


@pytest.mark.parametrize(("reply", "choice"), [("", "Spelt"), ("n", "Spelr")])
def test_a_slip_at_the_pause_is_asked_about(project, typed, reply, choice):
    typed(f"Spelr\n{reply}\n")
    assert project.run([FLOUR], yes=False) and project.view().decisions[0].choice == choice


def test_a_followed_board_is_steered_from_elsewhere(project):
    disputes = ["Too long."]

    def steer():
        view, client = project.view(), project.client
        if any(pause.kind == "decision" for pause in view.pauses):
            client.decide_again(project.id, "flour", "Spelt")
        elif all(one.done for one in view.nodes.values()):
            if not disputes:
                raise KeyboardInterrupt
            client.dispute(project.id, "plan", disputes.pop())

    nodes = [FLOUR, node("plan", 1, "design", context="flour")]
    assert project.run(nodes, steer, yes=False, follow=True)
    assert "Too long." in project.prompts[-1] and "Spelt" in project.prompts[-1]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"chek": "x"}, "chek"),
        ({"artifact": "a.py"}, "beside `artifact`"),
        ({"artifacts": ["a.py", "A.py"]}, "collides"),
        ({"artifacts": ["a.py", "../b.py"]}, "unsafe"),
        ({"artifacts": []}, "no file to check"),
        ({"check": "true\rfalse"}, "does not show"),
    ],
)
def test_one_mistake_in_a_build_gives_one_message(project, change, fault):
    with pytest.raises(BadInput, match=fault) as refused:
        project.load([build(**change)])
    assert len(str(refused.value).splitlines()) == 1
