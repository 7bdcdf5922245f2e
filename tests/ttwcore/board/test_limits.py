"""A new board has stated limits, and a stored one has none."""

import pytest

from testbed.boards import SOURCES, compiled
from testbed.large_boards import dense, full, laid_out, research
from ttwcore.board import compiler
from ttwcore.board._limits import check_edit
from ttwcore.contracts.base import BadInput

MEGABYTE = {"big.md": "state " * 166_666}
READER = {"context": [{"from": "sift", "allow_full": True}]}


def many(count, prefix="n", **fields):
    return [{"id": f"{prefix}{n}", **fields} for n in range(count)]


def decisions_in_a_row(count):
    nodes = many(count, phase="define", options=["Vue"])
    return [one | {"requires": [f"n{n - 1}"] if n else []} for n, one in enumerate(nodes)]


def behind_a_synth(count):
    sift = {"id": "sift", "phase": "synth", "context": [f"r{n}" for n in range(count)]}
    return [*many(count, "r"), sift, *many(count, **READER)]


FILES = {f"{n}.md": "State." for n in range(201)}
TOO_LARGE = {
    "dense": (dense(142)["nodes"], {}, "10,011 edges, and the limit is 10,000"),
    "pulled": (behind_a_synth(100), {}, "10,200 edges, and the limit is 10,000"),
    "decisions": (decisions_in_a_row(142), {}, "10,011 decisions.*limit is 10,000"),
    "listings": (many(100, phase="research", sources=[*FILES]), FILES, "20,100 times.*20,000"),
    "shared": (many(101, phase="research", sources=["big.md"]), MEGABYTE, "limit.* is 100 MB"),
    "full": ([research("a", "big.md"), *many(100, context=full("a"))], MEGABYTE, "is 100 MB"),
    "curated": ([research("a", "big.md"), *many(100, context="a")], MEGABYTE, "is 100 MB"),
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_a_board_past_a_limit_is_refused_before_any_source_is_split(name, monkeypatch):
    nodes, sources, message = TOO_LARGE[name]
    monkeypatch.delattr(compiler, "split_source")
    with pytest.raises(BadInput, match=message):
        compiled(laid_out(nodes), sources)


def test_many_short_passages_count_as_routed_text():
    nodes = [research("a", "list.md"), *many(999, context="a")]
    with pytest.raises(BadInput, match=r"1,001,000 passages.*1,000,000 passages"):
        compiled(laid_out(nodes), {"list.md": "- State.\n" * 1001})


def test_boards_at_the_limits_compile_and_a_synth_node_passes_on_only_its_budget():
    assert len(compiled(dense(141), {})[0].nodes) == 141
    sift = {"id": "sift", "phase": "synth", "context": "a"}
    nodes = [
        research("a", "big.md"),
        sift,
        *many(900, context=full("sift")),
        *many(90, "c", context="a"),
    ]
    assert len(compiled(laid_out(nodes), MEGABYTE)[0].nodes) == 992


def test_an_edit_counts_once_for_each_node_that_reads_it():
    graph, _ = compiled(laid_out([research("a", "notes.md"), *many(200, context="a")]), SOURCES)
    check_edit(graph, "a", "x" * 500_000)
    with pytest.raises(BadInput, match=r"each of the 200 nodes.*100 MB"):
        check_edit(graph, "a", "x" * 500_001)
