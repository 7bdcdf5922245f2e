"""The board's view as JSON, at the cost of what has changed and of the texts that are shown.

It says what `board_view` says. A node's part without texts is kept for later views, and the parts
with texts are made only as they are sent, so the whole is never in memory.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import orjson
from orjson import Fragment
from pydantic_core import to_json

from ttwcore.board._memo import Memo
from ttwcore.board.graph import Node
from ttwcore.board.reader import Reader
from ttwcore.board.state import TrailEntry, UnitState
from ttwcore.board.table import BoardTable
from ttwcore.board.view import Lens, _Cut, reading_of
from ttwcore.contracts.board import Passage
from ttwcore.contracts.board_jobs import Packet
from ttwcore.documents._json_lists import SLICE_ITEMS

_HOLE = b"\0"
"""JSON never holds this byte."""
_Later = Callable[[], Iterable[bytes]]


class _Row(NamedTuple):
    """What the view says of one node, without texts. None: the node is not in that section."""

    node: Fragment
    output: Fragment | None
    routed: Fragment | None
    curation: Fragment | None
    decision: Fragment | None
    worked_by: str | None


@dataclass(frozen=True)
class _Light:
    table: BoardTable
    looks: object
    """All that the rows depend on, besides the graph, the hexes and the decisions."""
    rows: dict[str, _Row]
    disputed_upstream: dict[str, list[str]]
    sources: dict[str, Fragment]
    grantable: Fragment


def view_json(
    table: BoardTable, lens: Lens, texts: Mapping[str, str], memo: Memo
) -> Iterator[bytes]:
    """`table` must never change afterwards, since `memo` keeps it to compare the next one with."""
    reader = Reader(table, lens.audience, texts)
    tree, holes = _Tree(_Cut(table, lens, reader), memo).whole(), list[_Later]()

    def hole(later: _Later) -> Fragment:
        holes.append(later)
        return Fragment(_HOLE)

    outline = orjson.dumps(tree, default=hole)
    first, *rest = outline.split(_HOLE) if holes else [outline]
    yield first
    for later, after in zip(holes, rest, strict=True):
        yield from later()
        yield after


def _fragment(value: object) -> Fragment:
    return Fragment(to_json(value))


def _light(cut: _Cut, memo: Memo) -> _Light:
    table, graph = cut.table, cut.table.graph
    cut = _Cut(table, replace(cut.lens, texts=False), cut.reader)
    looks = (cut.lens.run, table.state.chapter, cut.reader.unsealed)
    last: _Light | None = memo.held.get("view")
    if last and last.table.graph is graph and last.looks == looks:
        changed = _changed(last.table, table)
        if any(last.table.peek(name).dispute != table.peek(name).dispute for name in changed):
            disputed = cut.disputed_upstream
            changed |= {name for name in disputed if disputed[name] != last.disputed_upstream[name]}
        else:
            disputed = last.disputed_upstream
        rows = {name: _row(cut, graph.nodes[name], disputed[name]) for name in changed}
        light = replace(last, table=table, rows=last.rows | rows, disputed_upstream=disputed)
    else:
        nodes, disputed = [graph.nodes[name] for name in graph.order], cut.disputed_upstream
        rows = {node.id: _row(cut, node, disputed[node.id]) for node in nodes}
        sources = {key: _fragment(source) for key, source in cut.sources(nodes).items()}
        light = _Light(table, looks, rows, disputed, sources, _fragment(sorted(graph.grantable)))
    memo.held["view"] = light
    return light


def _changed(was: BoardTable, now: BoardTable) -> set[str]:
    """The nodes whose rows may differ. A row also shows what the node's prerequisites have made."""
    changed = _differing(was.state.hexes, now.state.hexes)
    changed |= _differing(was.state.decisions, now.state.decisions)

    def made(table: BoardTable, name: str) -> object:
        here = table.peek(name)
        return here.depth, here.stale, here.output, table.state.decisions.get(name)

    remade = [name for name in changed if made(was, name) != made(now, name)]
    return changed.union(after.id for name in remade for after in now.graph.dependents[name])


def _differing(was: Mapping[str, object], now: Mapping[str, object]) -> set[str]:
    return {name for name, part in now.items() if was.get(name) is not part} | was.keys() - now


def _row(cut: _Cut, node: Node, disputed_upstream: list[str]) -> _Row:
    output, routed, curation = cut.table.peek(node.id).output, cut.routed(node), cut.curation(node)
    return _Row(
        node=_fragment(cut.node(node, disputed_upstream)),
        output=_fragment(cut.output(node.id)) if output else None,
        routed=_fragment(routed) if routed else None,
        curation=_fragment(curation) if curation else None,
        decision=_fragment(cut.decision(node)) if node.id in cut.table.state.decisions else None,
        worked_by=output.unit if output else None,
    )


class _Tree:
    """The view as nested dicts, in which a function stands for each part that has texts."""

    def __init__(self, cut: _Cut, memo: Memo) -> None:
        self._cut, self._memo, self._table = cut, memo, cut.table
        self._light = _light(cut, memo)
        self._openings: dict[Packet, list[bytes]] = {}

    def whole(self) -> dict[str, Any]:
        graph, lens, rows = self._table.graph, self._cut.lens, self._light.rows
        worked: dict[str | None, list[str]] = {name: [] for name in graph.units}
        for name, row in rows.items():
            if row.worked_by in worked:
                worked[row.worked_by].append(name)
        tree: dict[str, Any] = {
            "name": graph.name,
            "texts": lens.texts,
            "nodes": {name: row.node for name, row in rows.items()},
            "units": {name: self._unit(name, worked[name]) for name in graph.units},
            "pauses": [_fragment(pause) for pause in self._cut.pauses()],
            "node_output": {name: row.output for name, row in rows.items() if row.output},
            "routed_context": {name: row.routed for name, row in rows.items() if row.routed},
            "curation": {name: row.curation for name, row in rows.items() if row.curation},
            "decisions": [row.decision for row in rows.values() if row.decision],
            "sources": dict(self._light.sources),
            "grantable": self._light.grantable,
        }
        if lens.texts:
            self._add_texts(tree, [graph.nodes[name] for name in lens.shown(graph)])
        return tree

    def _add_texts(self, tree: dict[str, Any], shown: list[Node]) -> None:
        cut, disputed = self._cut, self._light.disputed_upstream
        for node in shown:
            if node.paths:
                tree["nodes"][node.id] = _later(cut.node, node, disputed[node.id])
            if node.id in tree["node_output"]:
                tree["node_output"][node.id] = _later(cut.output, node.id)
            if node.id in tree["routed_context"]:
                edges = ((edge.origin, self._table.routed(node, edge)) for edge in node.context)
                tree["routed_context"][node.id] = {
                    origin: _later(cut.markdown, node.id, packets)
                    for origin, packets in edges
                    if packets is not None
                }
            if node.id in tree["curation"]:
                routes = self._table.peek(node.id).routes
                tree["curation"][node.id] = curation = _fields(tree["curation"][node.id])
                for origin, route in routes.items():
                    if route.selection:
                        report = route.selection.report
                        curation[origin]["verdicts"] = partial(self._verdicts, report)
        for key in {key for node in shown for key in node.sources}:
            source = tree["sources"][key] = _fields(tree["sources"][key])
            paper = self._table.graph.paper(source["nodes"][0], key)
            source["passages"] = partial(_listed, self._passages(paper, b"}"))

    def _unit(self, name: str, worked: list[str]) -> dict[str, Any]:
        lens, unit = self._cut.lens, self._table.state.units.get(name) or UnitState()
        readings = self._memo.grown(
            ("readings", name), unit.trail, lambda entry: _fragment(reading_of(entry))
        )
        return dict(self._table.graph.units[name]) | {
            "engine": lens.engines.get(name),
            "node": unit.node,
            "worked": worked,
            "context_access": unit.context_access,
            "revoked": unit.revoked,
            "readings": readings,
            "trail": partial(_listed, self._trail(unit.trail)) if lens.texts else [],
        }

    def _trail(self, entries: list[TrailEntry]) -> Iterator[bytes]:
        for entry in (entry for entry in entries if self._cut.lens.shows(entry.node)):
            if entry.packet.secrets:
                yield to_json(self._cut.trail_items(entry))[1:-1]
                continue
            where = reading_of(entry).model_dump(exclude={"passages"}) | {"sealed": False}
            yield from self._passages(entry.packet, b"," + to_json(where)[1:])

    def _passages(self, packet: Packet, ending: bytes) -> Iterator[bytes]:
        """Slices of a list of its passages. Each is encoded once, however many read it."""
        for one in self._table.graph.spread([packet]):
            key = one.model_copy(update={"origin": ""})
            if key not in self._openings:
                self._openings[key] = [*map(_opening, self._cut.reader.passages([one]))]
            openings = self._openings[key]
            for start in range(0, len(openings), SLICE_ITEMS):
                yield (ending + b",").join(openings[start : start + SLICE_ITEMS]) + ending

    def _verdicts(self, ref: str) -> Iterator[bytes]:
        return _listed(to_json(some)[1:-1] for some in self._cut.reader.verdict_slices(ref))


def _later(make: Callable[..., object], *arguments: object) -> _Later:
    return lambda: [to_json(make(*arguments))]


def _fields(fragment: Fragment) -> Any:
    return orjson.loads(orjson.dumps(fragment))


def _opening(passage: Passage) -> bytes:
    """Its JSON, less the closing brace."""
    return to_json(passage)[:-1]


def _listed(slices: Iterable[bytes]) -> Iterator[bytes]:
    yield b"["
    for number, items in enumerate(filter(None, slices)):
        yield b"," + items if number else items
    yield b"]"
