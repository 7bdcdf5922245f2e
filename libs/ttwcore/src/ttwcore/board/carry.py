"""Carries finished work from one compiled board to the next, where the edit did not touch it."""

from ttwcore.board import progress
from ttwcore.board.graph import Graph
from ttwcore.board.state import BoardState, UnitState
from ttwcore.board.table import Table


def carried(old: Table, graph: Graph) -> BoardState:
    """The state in which `graph` starts. A node is kept if neither it nor its past has changed."""
    new = Table(graph, BoardState())
    kept: set[str] = set()
    for name in graph.order:
        node, was = graph.nodes[name], old.peek(name)
        if new.missing(node):
            continue
        if was.output is None or _essence(old.graph, name) != _essence(graph, name):
            progress.ask_curator(new, node)
            continue
        kept.add(name)
        new.state.hexes[name] = was.model_copy(deep=True, update={"attempt": None})
        if name in old.state.decisions:
            new.state.decisions[name] = old.state.decisions[name].model_copy()
    for name in graph.units.keys() & old.state.units.keys():
        unit = old.state.units[name]
        new.state.units[name] = UnitState(
            context_access=[key for key in unit.context_access if key in graph.grantable],
            revoked=[key for key in unit.revoked if key in graph.grantable],
            trail=[entry.model_copy() for entry in unit.trail if entry.node in kept],
        )
    return new.state


def _essence(graph: Graph, name: str) -> object:
    """All that a node's output depends on, besides its prerequisites' outputs."""
    node = graph.nodes[name]
    sources = [graph.sources[source].passages.ref for source in node.sources]
    return node.model_dump(exclude={"at", "title"}), sources
