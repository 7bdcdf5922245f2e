"""Carries finished work from one compiled board to the next, where the edit did not touch it."""

from ttwcore.board import progress
from ttwcore.board._revising import own_change
from ttwcore.board.graph import Graph
from ttwcore.board.state import BoardState, UnitState
from ttwcore.board.table import BoardTable


def carried(old: BoardTable, graph: Graph) -> BoardState:
    """The state in which `graph` starts. A node is kept if neither it nor its past has changed."""
    new = BoardTable(graph, BoardState())
    kept: set[str] = set()
    for name in graph.order:
        node, was = graph.nodes[name], old.peek(name)
        if new.missing(node):
            continue
        unit = was.output.unit if was.output and not was.stale else None
        if unit is None or own_change(old.graph, graph, name, unit):
            progress.ask_curator(new, node)
            continue
        kept.add(name)
        new.state.hexes[name] = was.model_copy(deep=True, update={"attempt": None})
        if name in old.state.decisions:
            new.state.decisions[name] = old.state.decisions[name].model_copy()
    for name in graph.units.keys() & old.state.units.keys():
        held = old.state.units[name]
        new.state.units[name] = UnitState(
            context_access=[key for key in held.context_access if key in graph.grantable],
            revoked=[key for key in held.revoked if key in graph.grantable],
            trail=[entry.model_copy() for entry in held.trail if entry.node in kept],
        )
    return new.state
