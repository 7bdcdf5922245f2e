"""A graph and its state, laid out together for the rules to read and change."""

from copy import copy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ttwcore._released import moved_from
from ttwcore.board.graph import Graph, Node, note
from ttwcore.board.state import Attempt, BoardState, Hex, UnitState
from ttwcore.contracts.board import Method, Stage, Status
from ttwcore.contracts.board_file import Edge
from ttwcore.contracts.board_jobs import Packet
from ttwcore.contracts.events import Event
from ttwcore.contracts.events._recorder import Recorder

UNTOUCHED = Hex()


@dataclass
class BoardTable(Recorder):
    graph: Graph
    state: BoardState
    turn: int = 0
    events: list[Event] = field(default_factory=list)
    _shared: BoardState | None = None
    """An earlier state, whose hexes and units this one holds until `hex` or `unit` copies them."""

    @property
    def now(self) -> int:
        return self.turn

    def draft(self) -> "BoardTable":
        """A table that the rules may change, which leaves this one as it is."""
        own = {name: copy(part) for name, part in self.state}
        return BoardTable(self.graph, self.state.model_copy(update=own), self.turn, [], self.state)

    def peek(self, name: str) -> Hex:
        """For reading only: it leaves the state sparse, and may be an earlier state's too."""
        return self.state.hexes.get(name, UNTOUCHED)

    def hex(self, name: str) -> Hex:
        here = self.state.hexes.get(name)
        if here is None or (self._shared and here is self._shared.hexes.get(name)):
            here = self.state.hexes[name] = here.changeable() if here else Hex()
        return here

    def unit(self, name: str) -> UnitState:
        """Its lists are to be replaced, and never changed in place."""
        unit = self.state.units.get(name)
        if unit is None or (self._shared and unit is self._shared.units.get(name)):
            unit = self.state.units[name] = unit.model_copy() if unit else UnitState()
        return unit

    def attempts(self, *stages: Stage) -> list[tuple[Node, Attempt]]:
        """The hexes on which a unit stands at one of these stages, in node order, to be read."""
        names = sorted(
            (unit.node for unit in self.state.units.values() if unit.node),
            key=self.graph.rank.__getitem__,
        )
        found = ((self.graph.nodes[name], self.peek(name).attempt) for name in names)
        return [(node, attempt) for node, attempt in found if attempt and attempt.stage in stages]

    def missing(self, node: Node) -> list[str]:
        unmet = [name for name, depth in node.requires.items() if self.peek(name).depth < depth]
        unmet.sort(key=self.graph.rank.__getitem__)
        if node.chapter and node.chapter > self.state.chapter:
            unmet.append(f"chapter {node.chapter}")
        return unmet

    def status(self, node: Node) -> Status:
        here = self.peek(node.id)
        if here.attempt:
            return Status.IN_PROGRESS
        if here.depth:
            return Status.DEEPENED if here.depth > 1 else Status.COMPLETED
        return Status.LOCKED if self.missing(node) else Status.OPEN

    def findings(self, name: str) -> list[Packet]:
        """What was made on a hex. A define node's begins with the decision."""
        output, decision = self.peek(name).output, self.state.decisions.get(name)
        if output is None or decision is None:
            return output.written if output else []
        # Advice that was not taken would argue for a rejected option in every later prompt.
        stands = output.edited or decision.advice == decision.choice
        return [self.decision_note(name), *(output.written if stands else ())]

    def decision_note(self, name: str) -> Packet:
        # The rejected options stay out of it, or every later prompt would name them.
        return note(name, "decision", f"Decided on {name}: {self.state.decisions[name].choice}.")

    def full(self, name: str) -> list[Packet]:
        node = self.graph.nodes[name]
        keys = tuple(node.secrets)
        sealed = [Packet(origin=name, kind="sealed", count=len(keys), secrets=keys)] if keys else []
        return [*self.graph.papers(node), *sealed, *self.findings(name)]

    def curated(self, name: str) -> list[Packet]:
        output = self.peek(name).output
        return [*([output.picked] if output and output.picked else []), *self.findings(name)]

    def routed(self, node: Node, edge: Edge) -> list[Packet] | None:
        """What an edge carries, or nothing while its source or the curator is not done."""
        origin = self.peek(edge.origin)
        if not origin.output or origin.stale:
            return None
        if not node.curates(edge):
            return (
                self.full(edge.origin) if edge.method is Method.FULL else self.curated(edge.origin)
            )
        route = self.peek(node.id).routes.get(edge.origin)
        if route is None or route.selection is None:
            return None
        return [Packet(origin=edge.origin, kind="stored", **dict(route.selection.kept))]

    def decided_upstream(self, node: Node) -> list[str]:
        if not self.state.decisions:
            return []
        return [
            name for name in self.graph.defined_upstream[node.id] if name in self.state.decisions
        ]

    def rejected(self, name: str) -> list[str]:
        choice = self.state.decisions[name].choice
        return [option.name for option in self.graph.nodes[name].options if option.name != choice]


if not TYPE_CHECKING:
    __getattr__ = moved_from(__name__)
