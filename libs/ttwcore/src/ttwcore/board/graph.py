"""A compiled board. It is frozen: changing a gate means compiling another."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from operator import not_

from pydantic import Field

from ttwcore.contracts.base import BadInput, Contract, plain_line
from ttwcore.contracts.board import Method, Passage, Phase, Reward
from ttwcore.contracts.board_file import Edge, Secret
from ttwcore.contracts.board_jobs import Candidate, Packet, Stored


class Source(Contract):
    name: str
    size: int
    passages: Stored


class Unit(Contract):
    title: str
    profile: str


class Node(Contract):
    id: str
    title: str
    at: tuple[int, int]
    phase: Phase
    task: str
    requires: dict[str, int]
    """The depth that each prerequisite must reach: 1 is completed, 2 is deepened."""
    context: tuple[Edge, ...] = ()
    sources: tuple[str, ...] = ()
    options: tuple[Candidate, ...] = ()
    artifact: str | None = None
    artifacts: tuple[str, ...] = Field(default=(), exclude_if=not_)
    """Set if it builds several files, of which `artifact` is the first."""
    check: str | None = Field(default=None, exclude_if=not_)
    unit: str | None = Field(default=None, exclude_if=not_)
    chapter: int | None = None
    cost: int = 0
    reward: Reward | None = None
    sealed: tuple[Secret, ...] = ()

    def curates(self, edge: Edge) -> bool:
        return edge.method is Method.CURATED or self.phase is Phase.SYNTH

    @property
    def paths(self) -> tuple[str, ...]:
        return self.artifacts or ((self.artifact,) if self.artifact else ())

    @property
    def secrets(self) -> dict[str, Secret]:
        return {f"{self.id}#sealed-{n}": secret for n, secret in enumerate(self.sealed, 1)}


def access_key(origin: str, method: Method) -> str:
    return f"{origin}/{'full' if method is Method.FULL else 'curated'}"


def note(origin: str, name: str, text: str) -> Packet:
    passage = Passage(id=f"{origin}#{name}", source=origin, written=True, text=text)
    return Packet(origin=origin, kind="note", note=passage)


class Graph(Contract):
    name: str
    nodes: dict[str, Node]
    order: tuple[str, ...]
    """Each node after its prerequisites. Canonical JSON does not keep a mapping's order."""
    units: dict[str, Unit]
    sources: dict[str, Source]
    curator_model: bool = False
    played: bool = False
    """A board of the wood, where a hex's unit must differ from its sources' units."""

    def node(self, name: str) -> Node:
        return self.nodes[_known("node", name, self.nodes)]

    def unit(self, name: str) -> Unit:
        return self.units[_known("unit", name, self.units)]

    @cached_property
    def rank(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.order)}

    @cached_property
    def parts(self) -> int:
        """Its nodes, edges and listed sources."""
        return sum(1 + len(node.requires) + len(node.sources) for node in self.nodes.values())

    @cached_property
    def dependents(self) -> dict[str, list[Node]]:
        found: dict[str, list[Node]] = {name: [] for name in self.order}
        for name in self.order:
            for prerequisite in self.nodes[name].requires:
                found[prerequisite].append(self.nodes[name])
        return found

    @cached_property
    def grantable(self) -> frozenset[str]:
        readers = [node for node in self.nodes.values() if node.phase is not Phase.SYNTH]
        return frozenset(
            [access_key(edge.origin, edge.method) for node in readers for edge in node.context]
            + [access_key(name, Method.FULL) for node in readers for name in self.pullable(node)]
        )

    def readers(self, origin: str) -> list[tuple[Node, Edge]]:
        return list(self._readers[origin])

    @cached_property
    def _readers(self) -> dict[str, list[tuple[Node, Edge]]]:
        found: dict[str, list[tuple[Node, Edge]]] = {name: [] for name in self.order}
        for node in map(self.nodes.__getitem__, self.order):
            for edge in node.context:
                found[edge.origin].append((node, edge))
        return found

    @cached_property
    def defined_upstream(self) -> dict[str, tuple[str, ...]]:
        """For each node, the define nodes that it follows from, in order."""
        found: dict[str, tuple[str, ...]] = {}
        for name in self.order:
            above = self.nodes[name].requires
            defines = {one for one in above if self.nodes[one].phase is Phase.DEFINE}
            defines.update(*(found[one] for one in above))
            found[name] = tuple(sorted(defines, key=self.rank.__getitem__))
        return found

    def pullable(self, node: Node) -> list[str]:
        """The nodes whose full output may be pulled here. Behind a synth node lies what it read."""
        origins: dict[str, None] = {}
        for edge in (edge for edge in node.context if edge.allow_full):
            origin = self.nodes[edge.origin]
            if origin.phase is Phase.SYNTH:
                origins |= dict.fromkeys(behind.origin for behind in origin.context)
            elif edge.method is not Method.FULL:
                origins[origin.id] = None
        return list(origins)

    def upstream(self, name: str) -> list[str]:
        found, todo = set[str](), [name]
        while todo:
            fresh = self.nodes[todo.pop()].requires.keys() - found
            found |= fresh
            todo += fresh
        return sorted(found, key=self.rank.__getitem__)

    def downstream(self, name: str) -> list[str]:
        found, todo = set[str](), [name]
        while todo:
            fresh = {node.id for node in self.dependents[todo.pop()]} - found
            found |= fresh
            todo += fresh
        return sorted(found, key=self.rank.__getitem__)

    def papers(self, node: Node) -> list[Packet]:
        """A research node's sources, as one packet however many they are."""
        count = sum(self.sources[source].passages.count for source in node.sources)
        return [Packet(origin=node.id, kind="sources", count=count)] if node.sources else []

    def paper(self, origin: str, key: str) -> Packet:
        """One source. The wood's papers are not files, so they have no path."""
        source = self.sources[key]
        path = "" if self.played else source.name
        return Packet(origin=origin, kind="stored", path=path, **dict(source.passages))

    def spread(self, packets: Iterable[Packet]) -> tuple[Packet, ...]:
        """The same passages, in packets that can be read without the graph."""
        spread: list[Packet] = []
        for packet in packets:
            node = self.nodes[packet.origin]
            if packet.kind == "sources":
                spread += (self.paper(node.id, source) for source in node.sources)
            elif packet.kind == "sealed":
                for key, secret in node.secrets.items():
                    page = note(node.id, key.partition("#")[2], secret.text)
                    spread.append(page.model_copy(update={"secrets": (key,)}))
            else:
                spread.append(packet)
        return tuple(spread)


def _known(kind: str, name: str, known: Mapping[str, object]) -> str:
    if name not in known:
        listed = plain_line(", ".join(sorted(known)), 200)
        raise BadInput(f"{kind}: the board has no {kind} called {name!r}; it has {listed}")
    return name
