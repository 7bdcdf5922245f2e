"""Moves a run to an edited board in place. What the edit touched goes stale, with its followers."""

from ttwcore.board import progress
from ttwcore.board.graph import Graph, Node
from ttwcore.board.state import Hex
from ttwcore.board.table import BoardTable
from ttwcore.contracts.base import plain_line
from ttwcore.contracts.board import Method, Phase, RevisionPlan
from ttwcore.contracts.events.board import BoardRevisedEvent, HexStaleEvent

_PARTS = {
    "phase": "its phase",
    "task": "its task",
    "options": "its options",
    "paths": "its files",
    "context": "its context",
    "requires": "its prerequisites",
}


def own_change(old: Graph, new: Graph, name: str, unit: str | None) -> str | None:
    """What differs of all that a node's output depends on, besides its prerequisites' outputs."""
    was, now = old.nodes[name], new.nodes[name]
    for field, part in _PARTS.items():
        if getattr(was, field) != getattr(now, field):
            return f"{part} changed"
    before, after = _sources(old, was), _sources(new, now)
    if before != after:
        names = plain_line(", ".join(sorted({name for name, _ in {*before} ^ {*after}})), 200)
        return f"its sources changed ({names or 'in their order'})"
    if _picks_for(old, name) != _picks_for(new, name):
        return "a task that it picks passages for changed"
    if unit and old.units.get(unit) != new.units.get(unit):
        return f"its unit, {unit}, changed"
    return None


def _sources(graph: Graph, node: Node) -> list[tuple[str, str]]:
    return [(graph.sources[key].name, graph.sources[key].passages.ref) for key in node.sources]


def _picks_for(graph: Graph, name: str) -> list[str]:
    return sorted(to.task for to, edge in graph.readers(name) if edge.method is Method.SELF_CURATED)


def _touched(table: BoardTable, graph: Graph) -> dict[str, str]:
    """The nodes that both boards have and that the edit reaches, each with the reason."""
    reasons: dict[str, str] = {}
    for name in (name for name in graph.order if name in table.graph.nodes):
        output = table.peek(name).output
        followed = min(graph.nodes[name].requires.keys() & reasons.keys(), default=None)
        own = own_change(table.graph, graph, name, output.unit if output else None)
        if own or followed:
            reasons[name] = own or f"it follows from {followed}"
    return reasons


def plan(table: BoardTable, graph: Graph) -> RevisionPlan:
    old, touched = table.graph, _touched(table, graph)
    finished = [name for name in graph.order if table.peek(name).depth]
    standing = {name: here.attempt.unit for name, here in table.state.hexes.items() if here.attempt}
    return RevisionPlan(
        changed=any(getattr(graph, part) != getattr(old, part) for part in Graph.model_fields),
        kept=[name for name in finished if name not in touched],
        stale={name: why for name, why in touched.items() if table.peek(name).output},
        added=[name for name in graph.order if name not in old.nodes],
        removed=[name for name in old.order if name not in graph.nodes],
        stopped=[
            name
            for name in old.order
            if name in standing
            if name in touched
            or name not in graph.nodes
            or old.units[standing[name]] != graph.units.get(standing[name])
        ],
    )


def revise(table: BoardTable, graph: Graph) -> None:
    """Afterwards the table holds the new graph."""
    old, state = table.graph, table.state
    planned, touched = plan(table, graph), _touched(table, graph)
    for name in planned.stopped:
        progress.leave(table, old.nodes[name])
    table.graph = graph
    table.emit(
        BoardRevisedEvent,
        stale=tuple(planned.stale),
        added=tuple(planned.added),
        removed=tuple(planned.removed),
    )
    for name in planned.removed:
        state.decisions.pop(name, None)
        if gone := state.hexes.pop(name, None):
            state.retired[name] = gone.revision
    for name in state.retired.keys() & planned.added:
        state.hexes[name] = Hex(revision=state.retired.pop(name))
    for name, reason in touched.items():
        if name in state.hexes:
            _outdate(table, old.nodes[name], reason)
    for name in list(state.hexes):
        here = table.hex(name)
        if here.output and old.nodes[name].check != graph.nodes[name].check:
            here.dispute, here.output.check = None if here.failed_its_check else here.dispute, None
        if here.failed and here.failed.unit not in graph.units:
            here.failed = None
    _refit_units(table, {*touched, *planned.removed})
    for name in (*touched, *planned.added):
        progress.ask_curator(table, graph.nodes[name])


def _outdate(table: BoardTable, was: Node, reason: str) -> None:
    node, here = table.graph.nodes[was.id], table.hex(was.id)
    here.depth, here.routes, here.failure, here.failed = 0, {}, None, None
    here.next_ticket()
    if node.options != was.options:
        here.decided_ahead = None
    if (output := here.output) is None:
        return
    if here.failed_its_check:
        here.dispute = None
    here.stale = reason
    table.emit(HexStaleEvent, node=node.id, reason=reason)
    # What was only quoted may name sources that are gone. What a unit wrote stays to be read.
    if was.phase is Phase.SYNTH or was.phase is not node.phase:
        here.output = None
        table.state.decisions.pop(node.id, None)
    output.files = output.built(was.paths)
    output.artifact = output.picked = output.check = None


def _refit_units(table: BoardTable, outdated: set[str]) -> None:
    graph, state = table.graph, table.state
    state.units = {name: unit for name, unit in state.units.items() if name in graph.units}
    for unit in map(table.unit, list(state.units)):
        unit.context_access = [key for key in unit.context_access if key in graph.grantable]
        unit.revoked = [key for key in unit.revoked if key in graph.grantable]
        unit.trail = [entry for entry in unit.trail if entry.node not in outdated]
