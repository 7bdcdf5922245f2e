import json

import pytest

from testbed.boards import Desktop, compiled, example, node
from ttwcore.contracts.chat import Completion
from ttwcore.documents import tokens
from ttwcore.minds.work.replies import read_file

FACTS = [f"Fact number {n} is about state, and is worth keeping in mind." for n in range(300)]


def model(question):
    if question.reply_schema is None:
        return "A finding on state."
    if "keep" in question.reply_schema["properties"]:
        return '{"keep": [2, 99]}'
    return json.dumps({"choice": "Vue", "reason": "It is small."})


def on_long_notes(text, reply=model):
    reads = node("b", 1, "design", context={"from": "a", "method": "full"})
    nodes = [node("a", 0, "research", sources=["long.md"]), reads]
    return Desktop(*compiled({"nodes": nodes}, {"long.md": text}), reply, context=1024)


@pytest.mark.parametrize("gap", ["\n\n", " "])
def test_material_past_the_context_is_read_whole_in_pieces_and_says_so(gap):
    def strict(question):
        assert sum(tokens(one.content) for one in question.messages) + question.max_tokens <= 1024
        return model(question)

    board = on_long_notes(gap.join(FACTS), strict)
    for name in ("a", "b"):
        board.traces.clear()
        board.work(name)
        assert all(fact in "".join(board.prompts()) for fact in FACTS)
        assert "read in" in board.view().nodes[name].notes[0]


def test_a_failure_names_the_piece():
    board = on_long_notes("\n\n".join(FACTS), lambda question: "")
    board.work("a")
    assert board.view().nodes["a"].failure.startswith("the model's reply was empty, on piece 1 of")
    assert board.traces[-1].outcome == "fallback"


def test_a_reply_that_was_cut_is_said_to_be_cut():
    board = on_long_notes("Short.", lambda _: Completion(text="And", finish_reason="length"))
    board.work("a")
    assert "token cap" in board.view().nodes["a"].notes[0]


def test_the_unit_advises_and_the_player_decides():
    board = Desktop(*compiled(example()), model)
    board.work("hex_1")
    board.do("assign", unit="echo", node="hex_2")
    board.answer("proceed_with_default")
    board.settle()
    pause = board.view().pauses[0]
    assert (pause.options, pause.advice) == (["React", "Vue", "Svelte"], "Vue")
    board.finish("React")
    assert board.view().node_output["hex_2"].full == "Decided on hex_2: React."
    board.work("hex_3", "echo")
    assert "Decided on hex_2: React." in board.prompts()[-1]
    assert "Vue" not in board.prompts()[-1]


def test_a_unit_picks_its_own_subset_by_number():
    reads = node("b", 1, "design", context={"from": "a", "method": "self_curated"})
    nodes = [node("a", 0, "research", sources=["notes.md"]), reads]
    board = Desktop(*compiled({"nodes": nodes}), model)
    board.work("a")
    routed = board.view().routed_context["b"]["a"]
    assert "useReducer" in routed and "Pinia" not in routed
    assert board.traces[-1].outcome == "repaired"


def test_braces_in_a_source_stay_text():
    board = on_long_notes("{task} and {0.__class__}")
    board.work("a")
    assert "{task} and {0.__class__}" in board.prompts()[0]


@pytest.mark.parametrize(
    ("path", "reply", "content"),
    [
        ("a.py", "Here:\n```python\n# one\nx = 1\n```\nEnjoy.", "# one\nx = 1\n"),
        ("a.py", "<think>hm</think>```\nx = 1", "x = 1\n"),
        ("a.py", "x = 1", "x = 1\n"),
        ("a.md", "# Use\n```sh\nmake\n```", "# Use\n```sh\nmake\n```\n"),
        ("a.md", "```markdown\n# Use\n```sh\nmake\n```\n```", "# Use\n```sh\nmake\n```\n"),
    ],
)
def test_a_built_file_loses_only_the_fence_around_it(path, reply, content):
    assert read_file(reply, path)[0] == content
