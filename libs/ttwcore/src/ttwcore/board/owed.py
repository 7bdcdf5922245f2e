"""The jobs that a board waits for. They follow from its state, so a crash loses none."""

from dataclasses import dataclass

from ttwcore.board._memo import Memo
from ttwcore.board.graph import Node
from ttwcore.board.state import Attempt, Hex
from ttwcore.board.table import BoardTable
from ttwcore.contracts.board import Method, Phase, Stage
from ttwcore.contracts.board_jobs import (
    Candidate,
    CurationBrief,
    Handout,
    UpstreamChoice,
    WorkBrief,
)
from ttwcore.contracts.dice import draw


@dataclass(frozen=True)
class Owed:
    """A unit's work on `node`, or with `origin` the curation of an edge into it."""

    node: str
    ticket: int
    unit: str | None = None
    origin: str | None = None
    instinct: bool = False


def owed(table: BoardTable, memo: Memo | None = None) -> list[Owed]:
    """In node order."""
    by_node = (memo or Memo()).each("owed", table.state.hexes, _owed_on)
    waiting = sorted(filter(by_node.__getitem__, by_node), key=table.graph.rank.__getitem__)
    return [job for name in waiting for job in by_node[name]]


def _owed_on(name: str, here: Hex) -> list[Owed]:
    pending = (one for one in here.routes.items() if one[1].state == "pending")
    jobs = [Owed(name, route.ticket, origin=origin) for origin, route in pending]
    if (attempt := here.attempt) and attempt.stage is Stage.WORKING:
        jobs.append(Owed(name, attempt.ticket, unit=attempt.unit, instinct=attempt.instinct))
    return sorted(jobs, key=lambda job: job.ticket)


def brief(table: BoardTable, job: Owed, seed: int) -> WorkBrief | CurationBrief:
    node, attempt = table.graph.nodes[job.node], table.peek(job.node).attempt
    if job.origin is not None:
        return _curation_brief(table, node, job.origin)
    assert attempt is not None
    return _work_brief(table, node, attempt, seed)


def _work_brief(table: BoardTable, node: Node, attempt: Attempt, seed: int) -> WorkBrief:
    graph, here = table.graph, table.peek(node.id)
    unit = graph.units[attempt.unit]
    readers = graph.readers(node.id)
    return WorkBrief(
        node=node.id,
        phase=node.phase,
        task=node.task,
        unit=attempt.unit,
        title=unit.title,
        profile=unit.profile,
        turn=table.turn,
        seed=draw(2**31, seed, "work", node.id, attempt.ticket),
        handouts=tuple(
            Handout(via=handout.via, packets=graph.spread(handout.packets))
            for handout in attempt.handouts
        ),
        options=node.options,
        artifact=node.artifact,
        artifacts=node.artifacts,
        deepen=here.output is not None and not attempt.replaces,
        passes_on_to=tuple(to.task for to, edge in readers if edge.method is Method.SELF_CURATED),
        brief_reply=graph.played,
    )


def _curation_brief(table: BoardTable, node: Node, origin: str) -> CurationBrief:
    edge = next(edge for edge in node.context if edge.origin == origin)
    here = table.peek(node.id)
    task, widen = node.task, 1
    if node.phase is Phase.SYNTH and here.attempt:
        task = f"{task}\n{here.attempt.feedback or ''}"
        widen = max(1, here.depth + (0 if here.attempt.redo else 1))
    return CurationBrief(
        target=node.id,
        origin=origin,
        task=task,
        turn=table.turn,
        # Nobody needs a sealed passage, so the curator is never shown one.
        packets=table.graph.spread(packet for packet in table.full(origin) if not packet.secrets),
        decisions=tuple(_decided(table, name) for name in table.decided_upstream(node)),
        budget=edge.budget,
        widen=widen,
        ask_model=table.graph.curator_model and not (here.attempt and here.attempt.instinct),
    )


def _decided(table: BoardTable, name: str) -> UpstreamChoice:
    options = {option.name: option for option in table.graph.nodes[name].options}
    choice = table.state.decisions[name].choice
    chosen = options.pop(choice, Candidate(name=choice))
    return UpstreamChoice(chosen=chosen, rejected=tuple(options.values()))
