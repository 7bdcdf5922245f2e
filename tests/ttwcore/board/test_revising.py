"""A run outlasts edits, disputes, failures and checks, and counts only what is sound."""

import pytest

from testbed.boards import NOTES, Desktop, compiled, example, node
from ttwcore._options import near_option
from ttwcore.board.commands import Deliver
from ttwcore.board.owed import owed
from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.contracts.board_jobs import Failure


def with_a_check():
    file = example()
    file["nodes"][3] |= {"check": "make test"}
    return file


@pytest.fixture
def board():
    """All is done, and Vue was chosen against advice."""
    board = Desktop(*compiled(with_a_check()))
    board.work("hex_1")
    board.work("hex_2", "rif", "proceed_with_default", "Vue")
    board.work("hex_3", "echo")
    board.work("hex_4", "echo")
    return board


def edited(index, **fields):
    file = with_a_check()
    file["nodes"][index] |= fields
    return file


def done(board):
    return [name for name, one in board.view().nodes.items() if one.done]


def test_an_edit_makes_its_node_and_the_followers_stale_and_loses_nothing(board):
    before = board.view()
    plan = board.revise(edited(2, task="Design routing."))
    assert plan.kept == done(board) == ["hex_1", "hex_2"]
    assert plan.stale == {"hex_3": "its task changed", "hex_4": "it follows from hex_3"}
    view = board.view()
    assert [one.status for one in view.nodes.values()][2:] == ["open", "locked"]
    assert view.nodes["hex_4"].artifact == before.nodes["hex_4"].artifact
    with pytest.raises(Refusal, match="is stale"):
        board.do("check", node="hex_4", revision=view.nodes["hex_4"].revision)
    board.work("hex_3")
    board.work("hex_4")
    after = board.view()
    assert all(one.done and one.status == "completed" for one in after.nodes.values())
    assert after.nodes["hex_1"] == before.nodes["hex_1"]


@pytest.mark.parametrize(
    "change", [{"at": [9, 9]}, {"title": "A"}, {"check": "x"}, {"unit": "rif"}]
)
def test_what_no_result_depends_on_makes_nothing_stale(board, change):
    plan = board.revise(edited(3, **change))
    assert plan.changed and len(plan.kept) == len(done(board)) == 4
    assert not board.revise(edited(3, **change)).changed


def test_an_edited_source_is_named_and_a_decision_against_advice_stays_the_default(board):
    plan = board.revise(with_a_check(), {"notes.md": f"{NOTES}\nOne more line."})
    assert plan.stale["hex_1"] == "its sources changed (notes.md)" and not plan.kept
    board.work("hex_1")
    board.work("hex_2")
    decision = board.view().decisions[0]
    assert (decision.advice, decision.choice) == ("React", "Vue")


def test_a_renamed_file_is_not_given_the_old_files_text(board):
    board.revise(edited(3, artifact="src/other.js"))
    assert board.view().nodes["hex_4"].artifact.content is None


def test_work_in_progress_stops_only_where_the_edit_reaches(board):
    board.do("redo", node="hex_1", feedback="Again.")
    board.do("redo", node="hex_4", feedback="Again.", proceed=True)
    kept, late = map(board.result, owed(board.table))
    assert board.revise(edited(3, task="Write less.")).stopped == ["hex_4"]
    board.apply(kept)
    with pytest.raises(Refusal, match="stale"):
        board.apply(late)


def test_nodes_units_and_sources_may_go_and_a_node_that_returns_repeats_no_ticket(board):
    revision = board.view().nodes["hex_4"].revision
    plan = board.revise({"units": ["ada"], "nodes": [node("hex_3", 0, "research")]}, {})
    assert plan.removed == ["hex_1", "hex_2", "hex_4"] and not board.view().decisions
    assert board.revise(with_a_check()).added == plan.removed
    assert board.view().nodes["hex_4"].revision >= revision


def test_a_disputed_node_and_its_followers_are_not_counted_until_it_is_completed_again(board):
    board.do("dispute", node="hex_2", reason="Too hasty.")
    follower = board.view().nodes["hex_4"]
    assert done(board) == ["hex_1"]
    assert (follower.page, follower.rests_on) == ("disputed", ["hex_2"])
    board.work("hex_2", "rif", "proceed_with_default", "Vue")
    assert board.view().nodes["hex_2"].status == "completed" and len(done(board)) == 4


def test_in_an_older_log_work_on_a_disputed_node_still_deepens_it(board):
    board.do("dispute", node="hex_1", reason="Thin.")
    board.do("assign", unit="rif", node="hex_1")
    board.settle()
    assert board.view().nodes["hex_1"].status == "deepened"


def test_a_failed_check_disputes_the_build_and_the_unit_sees_the_failure_and_its_draft(board):
    def report(**more):
        board.do("check", node="hex_4", revision=board.view().nodes["hex_4"].revision, **more)
        return board.view().nodes["hex_4"]

    failed = report(failure="1 test failed")
    assert (failed.done, failed.check_passed) == (False, False)
    with pytest.raises(Refusal, match="has changed"):
        board.do("check", node="hex_4", revision=failed.revision - 1)
    assert report().done
    report(failure="2 tests failed")
    board.work("hex_4", "echo")
    view = board.view()
    assert {"draft", "feedback"} <= {one.via for one in view.units["echo"].readings}
    assert view.nodes["hex_4"].check_passed is None


def test_a_retry_repeats_the_failed_attempt_and_may_be_on_instinct(board):
    with pytest.raises(Refusal, match="nothing to retry"):
        board.do("retry", node="hex_3")
    board.do("redo", node="hex_3", feedback="Shorter.", proceed=True)
    (job,) = owed(board.table)
    board.apply(Deliver(node=job.node, ticket=job.ticket, result=Failure(reason="no engine")))
    assert board.view().nodes["hex_3"].failed_unit == "echo"
    board.do("retry", node="hex_3", instinct=True, proceed=True)
    assert (
        owed(board.table)[0].instinct and board.table.peek("hex_3").attempt.feedback == "Shorter."
    )
    board.settle()
    assert board.view().nodes["hex_3"].status == "completed"


@pytest.mark.parametrize("ahead", [True, False])
def test_a_decision_answers_the_pause_whether_it_is_open_or_still_to_come(ahead):
    board = Desktop(*compiled(example()))
    if ahead:
        board.do("decide", node="hex_2", choice="svelte")
    board.work("hex_1")
    board.do("assign", unit="rif", node="hex_2", proceed=True)
    board.settle()
    if not ahead:
        board.do("decide", node="hex_2", choice="svelte")
    view = board.view()
    assert view.nodes["hex_2"].done and view.decisions[0].choice == "Svelte"
    assert not view.pauses and view.nodes["hex_2"].decided_ahead is None


def test_a_slip_is_refused_with_the_near_option_unless_it_is_meant(board):
    for how in ({}, {"write_in": True, "unless_near": True}):
        with pytest.raises(BadInput, match=r"did you mean Svelte\?"):
            board.do("decide", node="hex_2", choice="Svetle", **how)
    board.do("decide", node="hex_2", choice="Solid", write_in=True, unless_near=True)
    board.do("decide", node="hex_2", choice="Preact", write_in=True)
    assert board.view().decisions[0].choice == "Preact"


@pytest.mark.parametrize(
    ("said", "near"),
    [
        *(("Spelr", "Spelt"), ("spel", "Spelt"), ("Rey", "Rye"), ("python3.11", "Python 3.11")),
        *(("python", "Python 3.11"), ("3.11", "Python 3.11"), ("sp", "Spelt")),
        *(("Wheat", None), ("Rye and spelt", None), ("Python 3.12", None)),
    ],
)
def test_a_slip_is_told_from_a_write_in(said, near):
    assert near_option(said, ["Rye", "Spelt", "Python 3.11"]) == near


def test_a_redo_begins_work_that_was_never_done_and_finds_a_free_unit():
    board = Desktop(*compiled({"nodes": [node("a", 0, "design"), node("b", 1, "design")]}))
    for name in ("a", "b"):
        board.do("redo", node=name, feedback="Shorter.")
    board.settle()
    assert [one.status for one in board.view().nodes.values()] == ["completed"] * 2
