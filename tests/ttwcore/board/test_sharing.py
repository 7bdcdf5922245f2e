"""A workshop's states share what a step leaves alone. Nothing that is stored or shown can tell."""

import contextlib
import hashlib
import random

import orjson
import pytest

from testbed.boards import COMMANDS, SOURCES, compiled, node
from testbed.large_boards import Workbench, chain
from ttwcore.board import view
from ttwcore.board._view_json import view_json
from ttwcore.board.commands import Assign, Deliver, EditOutput
from ttwcore.board.owed import brief, owed
from ttwcore.board.progress import pause_id
from ttwcore.board.view import Lens, board_view, wanted_texts
from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.contracts.board import Choice, Passage, Stage
from ttwcore.contracts.board_jobs import Failure, Packet
from ttwcore.documents import keep, pack, split, unpack
from ttwcore.offline_board import on_instinct
from ttwcore.run import _workshop_json
from ttwcore.run.inputs import Host, OnBoard, ReviseBoard
from ttwcore.run.state import RunState, Snapshot, board_of, read_in_parts
from ttwcore.run.step import apply, step

pytestmark = pytest.mark.usefixtures("capped")

NODES = [
    node("a", 0, "research", sources=["notes.md"]),
    node("b", 1, "research", sources=["notes.md", "b.md"]),
    node("pick", 2, "define", options=["React", "Vue"], context={"from": "a", "method": "full"}),
    node("open", 3, "design", requires=["pick"], context={"from": "a", "allow_full": True}),
    node("both", 4, "design", context=["a", {"from": "b", "method": "self_curated"}]),
    node("sift", 5, "synth", requires=["pick"], context=["b", "open"]),
    node(
        "file",
        6,
        "build",
        artifact="x.txt",
        check="true",
        context={"from": "sift", "allow_full": True},
    ),
]
PAPERS = SOURCES | {"b.md": 'Stored "state" \u2028 of Vue.\n\nMoss},{"id":"x".'}
UNITS = ["rif", "echo"]


def any_input(dice, state, texts):
    table, unit = board_of(state.setup, state.snapshot), dice.choice(UNITS)
    name = dice.choice([one.id for one in table.graph.nodes.values() if not table.missing(one)])
    pauses, roll = table.attempts(Stage.PAUSED, Stage.DECIDING), dice.random()
    if state.owed and roll < 0.6:
        job = dice.choice(state.owed)
        result = Failure(reason="No.") if roll < 0.05 else on_instinct(brief(table, job, 0), texts)
        return OnBoard(command=Deliver(node=job.node, ticket=job.ticket, result=result))
    if roll > 0.97:
        nodes = [
            one | {"task": f"Design {dice.choice('aaaab')}."} for one in NODES[: dice.randint(6, 7)]
        ]
        return ReviseBoard(graph=compiled({"units": UNITS, "nodes": nodes}, PAPERS)[0])
    if roll > 0.96:
        return Host(run="run", mirror=True)
    if roll > 0.92:
        written = pack(split(f"Vue {roll}", name, written=True), texts)
        return OnBoard(command=EditOutput(node=name, written=written, text=keep("Vue", texts)))
    revision, failure = table.peek(name).revision, dice.choice([None, "It fails."])
    commands = [
        *[{"do": "assign", "unit": unit, "node": name, "completes_again": True}] * 6,
        {"do": "release", "unit": unit},
        {"do": dice.choice(["grant", "revoke"]), "unit": unit, "key": "a/full"},
        {"do": "redo", "node": name, "feedback": "Again.", "proceed": roll < 0.8},
        {"do": "retry", "node": name},
        {"do": "check", "node": name, "revision": revision, "failure": failure},
        {"do": "dispute", "node": name, "reason": "Wrong."},
        {"do": "decide", "node": "pick", "choice": dice.choice(["React", "Vue"])},
    ]
    for paused in pauses:
        choices = [*Choice, "React", "Vue"]
        commands += [
            {"do": "answer", "pause": pause_id(*paused), "choice": one} for one in choices * 2
        ]
    return OnBoard(command=COMMANDS.validate_python(dice.choice(commands)))


def digest_of(snapshot):
    """As every release has worked it out."""
    covered = snapshot.model_dump(mode="json", exclude={"queue", "moves_queued", "host"})
    for here in covered["board"]["hexes"].values():
        here.pop("failed", None)
    return hashlib.sha256(orjson.dumps(covered, option=orjson.OPT_SORT_KEYS)).hexdigest()


def shown(state, lens, texts):
    table = board_of(state.setup, state.snapshot)
    wanted = {ref: texts[ref] for ref in wanted_texts(table, lens)}
    return b"".join(view_json(table, lens, wanted, state.memo))


@pytest.mark.parametrize("seed", range(4))
def test_shared_states_store_digest_and_show_what_whole_copies_do(seed):
    dice, bench = random.Random(seed), Workbench({"units": UNITS, "nodes": NODES}, PAPERS)
    state, texts = RunState(bench.setup, Snapshot()), bench.texts
    for _ in range(220):
        entry, before = any_input(dice, state, texts), state
        whole = Snapshot.model_validate_json(state.serialised)
        with contextlib.suppress(Refusal, BadInput):
            state, events = step(state, entry)
            assert events == apply(state.setup, whole, entry)
            assert state.serialised == whole.model_dump_json().encode()
            table = board_of(state.setup, whole)
            assert (state.digest, state.owed) == (digest_of(whole), owed(table))
            only = dice.choice([None, *table.graph.order])
            lens = Lens("run", {"rif": "big"}, texts=dice.random() < 0.5, node=only)
            if dice.random() < 0.6:
                expected = board_view(table, lens, texts).model_dump_json().encode()
                assert shown(state, lens, texts) == expected
        assert before.snapshot.model_dump_json().encode() == before.serialised
    assert len(state.snapshot.board.hexes) > 3
    assert read_in_parts(state.serialised).model_dump_json().encode() == state.serialised


def test_a_node_has_as_much_encoded_for_it_in_a_long_chain_as_in_a_short_one(monkeypatch):
    made = []

    def counted(function):
        return lambda *given: made.append(1) or function(*given)

    def cost(length):
        bench = Workbench(chain(length), SOURCES)
        for name in bench.table.graph.order[:-2]:
            bench.work(name)
        state, lens = RunState(bench.setup, bench.snapshot), Lens("run", {}, texts=False)
        assert state.serialised and shown(state, lens, {})
        made.clear()
        state, _ = step(
            state, OnBoard(command=Assign(unit="u0", node=f"n{length - 2}", proceed=True))
        )
        assert state.serialised and shown(state, lens, {})
        [job] = state.owed
        result = on_instinct(brief(board_of(state.setup, state.snapshot), job, 0), bench.texts)
        state, _ = step(
            state, OnBoard(command=Deliver(node=job.node, ticket=job.ticket, result=result))
        )
        assert state.serialised and shown(state, lens, {})
        return len(made)

    monkeypatch.setattr("ttwcore.run.state.as_stored", counted(_workshop_json.as_stored))
    monkeypatch.setattr(view._Cut, "node", counted(view._Cut.node))
    assert 0 < cost(10) == cost(200)


def test_a_long_list_of_passages_is_read_in_slices_whatever_its_texts_hold():
    text = '},{"id":"x","source":"y","text":"z"}\\' * 20 + "},{"
    passages = [Passage(id=f"a#{n}", source="a", text=text) for n in range(500)]
    stored = pack(passages, texts := {})
    assert (
        texts[stored.ref]
        == orjson.dumps([one.model_dump(exclude_defaults=True) for one in passages]).decode()
    )
    assert unpack([Packet(origin="a", kind="stored", **dict(stored))], texts) == passages
