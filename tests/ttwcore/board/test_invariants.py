"""No sequence of requests enters a locked node, shares a hex or reads past an access list."""

import contextlib
import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from testbed.boards import Desktop, compiled, node
from ttwcore.board.owed import owed
from ttwcore.contracts.base import BadInput, Refusal

MARK = re.compile(r"mark\d+")
SOURCES = {
    "a.md": "React state mark1.\n\nVue state mark2.\n\nFerns mark3.",
    "b.md": "Stored state mark4.\n\nMoss mark5.",
}
NODES = [
    node("a", 0, "research", sources=["a.md"]),
    node("b", 1, "research", sources=["b.md"]),
    node("pick", 2, "define", options=["React", "Vue"], context={"from": "a", "method": "full"}),
    node("open", 3, "design", requires=["pick"], context={"from": "a", "allow_full": True}),
    node("shut", 4, "design", requires=[{"node": "a", "status": "deepened"}], context=["b"]),
    node("sift", 5, "synth", context=["b"]),
    node("file", 6, "build", artifact="x.txt", context=[{"from": "sift", "allow_full": True}]),
]
GRAPH, TEXTS = compiled({"units": ["rif", "echo"], "nodes": NODES}, SOURCES)
CHOICES = ["proceed_with_default", "pull_full_research", "view_research_summary", "skip", "React"]

units, names = st.sampled_from(["rif", "echo"]), st.sampled_from(list(GRAPH.order))
keys = st.sampled_from([f"{name}/{part}" for name in ("a", "b") for part in ("full", "curated")])


def request(verb, **fields):
    return st.fixed_dictionaries({"verb": st.just(verb), **fields})


assign = request("assign", unit=units, node=names)
answer = request("answer", choice=st.sampled_from(CHOICES), which=st.integers(0, 1))
requests = st.one_of(
    assign,
    answer,
    request("enter-any", unit=units, which=st.integers(0, 6)),
    request("pull", which=st.integers(0, 1)),
    request("deliver", which=st.integers(0, 3)),
    request("settle"),
    request("deliver-again"),
    request("release", unit=units),
    request("grant", unit=units, key=keys),
    request("revoke", unit=units, key=keys),
    request("redo", node=names, unit=units, feedback=st.just("Again.")),
    request("dispute", node=names, reason=st.just("Wrong.")),
    request("decide", node=names, choice=st.sampled_from(["React", "Vue"])),
)


def parrot(question):
    """Repeats all that it was shown, so that anything which leaks goes on leaking."""
    said = "State " + " ".join(MARK.findall(question.messages[-1].content))
    return json.dumps({"choice": "Vue", "reason": said}) if question.reply_schema else said


def send(board, delivered, verb, which=0, **fields):
    view, jobs = board.view(texts=False), owed(board.table)
    if verb in ("answer", "pull") and view.pauses:
        pause = view.pauses[which % len(view.pauses)]
        board.do("answer", pause=pause.id, choice=fields.get("choice", pause.options[1]))
    elif verb == "enter-any":
        free = [name for name, one in view.nodes.items() if not one.missing]
        board.do("assign", node=free[-1 - which % len(free)], **fields)
    elif verb == "deliver" and jobs:
        delivered.append(board.result(jobs[which % len(jobs)]))
        board.apply(delivered[-1])
    elif verb == "deliver-again" and delivered:
        board.apply(delivered[-1])
        raise AssertionError("a result was taken twice")
    elif verb == "settle":
        board.settle()
    elif verb not in ("answer", "pull", "deliver", "deliver-again"):
        board.do(verb, **fields)


def check(board, before):
    standing = {name: one.attempt.unit for name, one in board.state.hexes.items() if one.attempt}
    assert standing == {unit.node: name for name, unit in board.state.units.items() if unit.node}
    assert len(set(standing.values())) == len(standing)
    for name, one in board.state.hexes.items():
        if one.attempt or one.depth:
            gates = GRAPH.nodes[name].requires.items()
            assert all(board.state.hexes[gate].depth >= depth for gate, depth in gates)
    for name, unit in board.state.units.items():
        known = len(before.units[name].trail) if name in before.units else 0
        for entry in unit.trail[known:]:
            if entry.via in ("full", "pulled", "curated", "self_curated"):
                part = "full" if entry.via in ("full", "pulled") else "curated"
                assert f"{entry.packet.origin}/{part}" in set(unit.context_access) - {*unit.revoked}
            if entry.via == "pulled":
                assert (entry.node, entry.packet.origin) in {("open", "a"), ("file", "b")}


@settings(max_examples=120)
@given(st.integers(0, 4), st.lists(requests, min_size=25, max_size=50))
def test_no_sequence_of_requests_breaks_a_gate_a_hex_or_an_access_list(head_start, sequence):
    board, delivered = Desktop(GRAPH, TEXTS, parrot), []
    for name in ("a", "b", "pick", "sift")[:head_start]:
        board.work(name)
    for one in sequence:
        before = board.state
        with contextlib.suppress(Refusal, BadInput):
            send(board, delivered, **one)
        check(board, before)
    view = board.view()
    for trace in (trace for trace in board.traces if trace.messages):
        trail = " ".join(item.text for item in view.units[trace.actor].trail)
        assert set(MARK.findall(trace.messages[-1].content)) <= set(MARK.findall(trail))
