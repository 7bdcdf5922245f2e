"""Writes the pages of a board. The same board always gives the same bytes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from ttwcore._board_pages.addresses import Addresses, Links, part_path
from ttwcore._board_pages.citations import PER_PAGE, Citations
from ttwcore._board_pages.quoting import Templates
from ttwcore.contracts.board import Audience, BoardView

PageStatus = Literal["seed", "active", "disputed"]
TEMPLATES = Templates("ttwcore._board_pages")


@dataclass(frozen=True)
class ShownBoard:
    """A run's board at one moment, for one audience."""

    run: str
    scenario: str
    audience: Audience
    board: BoardView

    @property
    def has_turns(self) -> bool:
        return self.scenario != "workshop"


@dataclass(frozen=True)
class WikiPage:
    path: str
    marker: PageStatus
    text: str


class BoardWriter:
    """`templates` may add templates to the usual ones, such as a node's `_history`."""

    def __init__(
        self, shown: ShownBoard, addresses: Addresses, templates: Templates = TEMPLATES
    ) -> None:
        self._shown, self._board = shown, shown.board
        self._addresses, self._templates = addresses, templates

    @cached_property
    def _citations(self) -> Citations:
        return Citations(self._board)

    def pages(self) -> Iterator[WikiPage]:
        yield self.index()
        yield from self.nodes(self._board.nodes)
        for name, unit in self._board.units.items():
            marker = self._marker(unit.worked, worked=bool(unit.readings or unit.node))
            yield from self._parts("unit", f"units/{name}", marker, name=name, unit=unit)
            marker = "active" if unit.trail else "seed"
            yield from self._parts("trail", f"trails/{name}", marker, unit.trail, name=name)
        for name, source in self._board.sources.items():
            marker = self._marker(source.nodes, worked=name in self._citations.readers)
            yield from self._parts(
                "source", f"sources/{name}", marker, source.passages, name=name, source=source
            )

    def index(self) -> WikiPage:
        return self.page("index", "index", self._marker(self._board.nodes))

    def nodes(self, names: Iterable[str]) -> Iterator[WikiPage]:
        board = self._board
        opens: dict[str, list[str]] = {name: [] for name in board.nodes}
        visitors: dict[str, dict[str, None]] = {name: {} for name in board.nodes}
        for name, node in board.nodes.items():
            for before in node.requires:
                opens[before].append(name)
        for name, unit in board.units.items():
            for reading in unit.readings:
                visitors[reading.node][name] = None
        decisions = {decision.node: decision for decision in board.decisions}
        for name in names:
            curations = board.curation.get(name, {}) if self._addresses.is_wiki else {}
            verdicts = [verdict for curation in curations.values() for verdict in curation.verdicts]
            yield from self._parts(
                "node",
                f"nodes/{name}",
                board.nodes[name].page,
                sorted(verdicts, key=lambda verdict: not verdict.kept),
                name=name,
                node=board.nodes[name],
                opens=opens[name],
                visitors=list(visitors[name]),
                decision=decisions.get(name),
            )

    def page(self, template: str, path: str, marker: PageStatus, **values: Any) -> WikiPage:
        links = Links(self._addresses, path, self._board)
        text = self._templates.render(
            template, to=links, marker=marker, shown=self._shown, board=self._board, **values
        )
        return WikiPage(path, marker, f"{text}\n")

    def _marker(self, nodes: Iterable[str], *, worked: bool = False) -> PageStatus:
        """A page that is not a node's follows the nodes that it speaks for."""
        markers = {self._board.nodes[name].page for name in nodes}
        if "disputed" in markers:
            return "disputed"
        return "active" if worked or "active" in markers else "seed"

    def _parts(
        self,
        template: str,
        path: str,
        marker: PageStatus,
        items: Sequence[object] = (),
        **values: Any,
    ) -> Iterator[WikiPage]:
        paths = [part_path(path, n + 1) for n in range(max(1, -(-len(items) // PER_PAGE)))]
        values |= {"parts": paths, "citations": self._citations}
        for n, here in enumerate(paths):
            some = items[n * PER_PAGE : (n + 1) * PER_PAGE]
            yield self.page(template, here, marker, items=some, part=n + 1, **values)
