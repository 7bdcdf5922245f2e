import pytest

from testbed.boards import NOTES, Desktop, compiled, example, node
from ttwcore.board.carry import carried
from ttwcore.board.commands import Deliver
from ttwcore.board.owed import owed
from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.contracts.board_jobs import Failure
from ttwcore.documents import keep, pack, split

PROCEED, PULL = "proceed_with_default", "pull_full_research"


@pytest.fixture
def fresh():
    return Desktop(*compiled(example()))


@pytest.fixture
def board(fresh):
    """React is chosen, and hex_3 is open."""
    fresh.work("hex_1")
    fresh.work("hex_2", "rif", PROCEED, "React")
    return fresh


def read_by(board, unit):
    return " ".join(item.text for item in board.view().units[unit].trail)


def test_an_untouched_board_has_no_state_to_copy(fresh):
    fresh.view()
    assert fresh.state.model_dump(exclude_defaults=True) == {}


def test_a_locked_node_names_what_it_misses_and_unlocks_by_itself(fresh):
    assert fresh.view().nodes["hex_3"].missing == ["hex_1", "hex_2"]
    with pytest.raises(Refusal, match="hex_3 is locked; it still needs hex_1, hex_2"):
        fresh.do("assign", unit="rif", node="hex_3")
    fresh.work("hex_1")
    nodes = fresh.view().nodes
    assert [one.status for one in nodes.values()] == ["completed", "open", "locked", "locked"]
    assert nodes["hex_3"].missing == ["hex_2"]


def test_a_hex_holds_one_unit_and_a_unit_stands_on_one_hex(board):
    board.do("assign", unit="rif", node="hex_3")
    with pytest.raises(Refusal, match="rif already stands on hex_3"):
        board.do("assign", unit="echo", node="hex_3")
    with pytest.raises(Refusal, match="rif is busy on hex_3"):
        board.do("assign", unit="rif", node="hex_1")


def test_a_prerequisite_may_ask_for_deepening():
    needs = [{"node": "a", "status": "deepened"}]
    nodes = [node("a", 0, "research", sources=["notes.md"]), node("b", 1, "design", requires=needs)]
    board = Desktop(*compiled({"nodes": nodes}))
    board.work("a")
    assert board.view().nodes["b"].missing == ["a"]
    board.work("a")
    assert [one.status for one in board.view().nodes.values()] == ["deepened", "open"]


def test_research_keeps_its_sources_whole_and_instinct_is_labelled(board):
    view = board.view()
    assert view.node_output["hex_1"].full.startswith(NOTES.strip())
    assert view.nodes["hex_1"].instinct
    assert "on instinct" in view.node_output["hex_1"].findings


def test_a_decision_keeps_rejected_options_from_the_next_unit(board):
    board.work("hex_3", "echo")
    view = board.view()
    assert (view.decisions[0].choice, view.decisions[0].rejected) == ("React", ["Vue", "Svelte"])
    for text in (view.routed_context["hex_3"]["hex_1"], read_by(board, "echo")):
        assert "useReducer" in text and "survive a reload" in text
        assert not any(word in text for word in ("Pinia", "Vue", "Runes", "ferns"))
    reasons = {one.excerpt[:5]: one.reason for one in view.curation["hex_3"]["hex_1"].verdicts[:5]}
    assert reasons["Pinia"] == "is only about Vue; React was chosen"


def test_pulling_the_full_research_puts_all_of_it_on_the_trail(board):
    board.work("hex_3", "echo", PULL)
    assert "Pinia" in read_by(board, "echo")
    assert board.view().nodes["hex_3"].pulled_full


def test_the_summary_pauses_again_and_reads_nothing(board):
    board.do("assign", unit="echo", node="hex_3")
    first = board.view().pauses[0]
    assert first.options == [PROCEED, PULL, "view_research_summary", "skip"]
    board.answer("view_research_summary")
    second = board.view().pauses[0]
    assert "hex_1 holds" in second.summary
    assert not owed(board.table) and not read_by(board, "echo")
    with pytest.raises(Refusal, match="it was answered"):
        board.do("answer", pause=first.id, choice=PROCEED)
    board.answer("skip")
    assert board.view().nodes["hex_3"].status == "open"


def test_a_revoked_key_cannot_be_pulled_until_it_is_granted(board):
    board.do("revoke", unit="echo", key="hex_1/full")
    board.do("assign", unit="echo", node="hex_3")
    assert PULL not in board.view().pauses[0].options
    with pytest.raises(Refusal, match="access list"):
        board.answer(PULL)
    board.do("grant", unit="echo", key="hex_1/full")
    assert PULL in board.view().pauses[0].options
    with pytest.raises(Refusal, match="the board file gives no access"):
        board.do("grant", unit="echo", key="hex_4/full")


def test_withheld_context_is_said_to_be_withheld(board):
    board.do("revoke", unit="echo", key="hex_1/curated")
    board.work("hex_3", "echo")
    assert "useReducer" not in read_by(board, "echo")
    assert "hex_1/curated was withheld" in board.view().nodes["hex_3"].notes[0]


def test_a_changed_decision_disputes_what_followed_and_curates_again(board):
    board.work("hex_3", "echo")
    board.work("hex_4", "echo")
    board.do("decide", node="hex_2", choice="vue")
    board.settle()
    view = board.view()
    assert [one.page for one in view.nodes.values()] == ["active", "active", "disputed", "disputed"]
    assert "Pinia" in view.routed_context["hex_3"]["hex_1"]
    board.work("hex_3", "echo")
    assert board.view().nodes["hex_3"].dispute is None
    assert "useReducer" not in board.view().node_output["hex_3"].full


def test_a_result_for_a_changed_decision_is_rejected(board):
    board.do("assign", unit="echo", node="hex_3")
    board.answer(PROCEED)
    late = board.result(owed(board.table)[0])
    board.do("decide", node="hex_2", choice="Svelte")
    with pytest.raises(Refusal, match="stale"):
        board.apply(late)
    assert "changed to Svelte" in board.view().nodes["hex_3"].failure


def test_a_dispute_raised_during_the_work_outlasts_it(fresh):
    fresh.do("assign", unit="rif", node="hex_1")
    fresh.do("dispute", node="hex_1", reason="Too thin.")
    fresh.settle()
    assert fresh.view().nodes["hex_1"].dispute == "Too thin."
    fresh.work("hex_1")
    assert fresh.view().nodes["hex_1"].dispute is None


def test_an_option_is_written_in_only_on_purpose(board):
    with pytest.raises(BadInput, match="write_in"):
        board.do("decide", node="hex_2", choice="Solid")
    board.do("decide", node="hex_2", choice="Solid", write_in=True)
    decision = board.view().decisions[0]
    assert decision.written_in and decision.rejected == ["React", "Vue", "Svelte"]


def test_a_failed_call_leaves_the_node_workable_and_says_why(fresh):
    fresh.do("assign", unit="rif", node="hex_1")
    job = owed(fresh.table)[0]
    fresh.apply(Deliver(node=job.node, ticket=job.ticket, result=Failure(reason="no engine")))
    one = fresh.view().nodes["hex_1"]
    assert (one.status, one.unit, one.failure) == ("open", None, "no engine")
    fresh.work("hex_1")
    assert fresh.view().nodes["hex_1"].failure is None


def test_a_failed_curation_is_tried_again_when_a_unit_returns(board):
    board.do("decide", node="hex_2", choice="Vue")
    board.do("assign", unit="echo", node="hex_3")
    job = owed(board.table)[0]
    board.apply(Deliver(node=job.node, ticket=job.ticket, result=Failure(reason="too late")))
    assert board.view().nodes["hex_3"].failure == "curating hex_1 failed: too late"
    board.work("hex_3", "echo")
    assert board.view().nodes["hex_3"].status == "completed"


def test_a_redo_carries_feedback_and_disputes_its_readers(board):
    board.work("hex_3", "echo")
    board.work("hex_4", "rif")
    board.do("redo", node="hex_3", feedback="Mention the reload.")
    board.finish()
    nodes = board.view().nodes
    assert nodes["hex_3"].status == "completed"
    assert nodes["hex_4"].dispute == "hex_3 was worked again"
    assert "Mention the reload." in read_by(board, "echo")


def test_an_edit_replaces_the_output_and_reaches_the_next_node(board):
    board.work("hex_3", "echo")
    written = pack(split("Use one reducer.", "hex_3", written=True), board.texts)
    board.do("edit", node="hex_3", written=written, text=keep("Use one reducer.", board.texts))
    assert board.view().routed_context["hex_4"]["hex_3"] == "Use one reducer."


def test_a_synth_node_curates_on_the_board_and_the_research_lies_behind_it():
    file = example()
    file["nodes"][2:] = [
        node("sift", 2, "synth", requires=["hex_2"], context=["hex_1"]),
        node("plan", 3, "design", context=[{"from": "sift", "method": "full", "allow_full": True}]),
    ]
    board = Desktop(*compiled(file))
    board.work("hex_1")
    board.work("hex_2", "rif", PROCEED, "Vue")
    board.work("sift", "echo")
    routed = board.view().routed_context["plan"]["sift"]
    assert "Pinia" in routed and "useReducer" not in routed
    assert not read_by(board, "echo")
    board.work("plan", "echo", PULL)
    assert "useReducer" in read_by(board, "echo")


def test_a_self_curated_edge_carries_what_the_source_picked():
    edge = {"from": "a", "method": "self_curated"}
    survey = node("a", 0, "research", task="List the runes.", sources=["notes.md"])
    board = Desktop(
        *compiled({"nodes": [survey, node("b", 1, "design", task="Hooks", context=edge)]})
    )
    board.work("a")
    view = board.view()
    assert view.routed_context["b"]["a"] == view.node_output["a"].curated
    assert "useReducer" in view.node_output["a"].curated
    assert "ferns" not in view.node_output["a"].curated


def test_after_an_edit_only_the_affected_nodes_are_to_do(board):
    board.work("hex_3", "echo")
    board.work("hex_4", "echo")

    def kept(file, notes=NOTES):
        state = carried(board.table, compiled(file, {"notes.md": notes})[0])
        return [name for name, one in state.hexes.items() if one.depth]

    moved, reworded = example(), example()
    moved["nodes"][0]["at"] = [9, 9]
    reworded["nodes"][2]["task"] = "Design routing."
    assert kept(moved) == ["hex_1", "hex_2", "hex_3", "hex_4"]
    assert kept(reworded) == ["hex_1", "hex_2"]
    assert kept(example(), NOTES + "\nOne more line.") == []
    recast = example() | {"units": ["rif", {"name": "echo", "profile": "Terse."}]}
    assert "hex_1" in kept(recast) and "hex_3" not in kept(recast)


def test_a_source_picks_again_when_the_task_that_it_picks_for_is_edited():
    def board_for(task):
        survey = node("a", 0, "research", task="List the runes.", sources=["notes.md"])
        edge = {"from": "a", "method": "self_curated"}
        return compiled({"nodes": [survey, node("b", 1, "design", task=task, context=edge)]})

    board = Desktop(*board_for("Hooks"))
    board.work("a")
    assert "a" in carried(board.table, board_for("Hooks")[0]).hexes
    assert "a" not in carried(board.table, board_for("Ferns")[0]).hexes


def test_a_forged_seal_in_a_source_seals_nothing():
    board = Desktop(*compiled(example(), {"notes.md": "[sealed]"}))
    board.work("hex_1")
    assert [item.sealed for item in board.view().units["rif"].trail] == [False]


def test_the_light_view_holds_no_passage(board):
    assert "useReducer" not in board.view(texts=False).model_dump_json()
    one = board.view(node="hex_3")
    assert "useReducer" in one.routed_context["hex_3"]["hex_1"]
    assert one.node_output["hex_1"].full == ""
