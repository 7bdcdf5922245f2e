"""All the pages of a run, from what one audience is shown of it. The same run, the same bytes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ttw_wiki_sync.pages.addresses import Addresses, Links, part_path
from ttw_wiki_sync.pages.citations import PER_PAGE, Citations
from ttw_wiki_sync.quoting import Templates
from ttw_wiki_sync.story import Story
from ttwcore.contracts.board import Audience, BoardView

TEMPLATES = Templates("ttw_wiki_sync.pages")
TURNS_PER_VOLUME = 30
Marker = Literal["seed", "active", "disputed"]


@dataclass(frozen=True)
class Shown:
    """A run at one moment, for one audience."""

    run: str
    scenario: str
    audience: Audience
    version: int
    finished: bool
    story: Story
    board: BoardView
    mark: object
    """Equal for two moments between which the board did not change."""

    @property
    def has_turns(self) -> bool:
        return self.scenario != "workshop"


@dataclass(frozen=True)
class WikiPage:
    path: str
    marker: Marker
    text: str


class PageRenderer:
    """Keeps the pages that it made last, so that a turn costs one volume of the chronicle."""

    def __init__(self, addresses: Addresses) -> None:
        self._addresses = addresses
        self._mark: object = None
        self._board: list[WikiPage] = []
        self._volumes: list[WikiPage] = []

    def pages(self, shown: Shown) -> dict[str, WikiPage]:
        if shown.mark != self._mark:
            self._board, self._mark = list(_Board(shown, self._addresses).pages()), shown.mark
        pages = [*self._board, *(self._chronicle(shown) if shown.has_turns else ())]
        return {page.path: page for page in pages}

    def _chronicle(self, shown: Shown) -> list[WikiPage]:
        turns, size = shown.story.turns, TURNS_PER_VOLUME
        closed = max(0, len(turns) - 1) // size

        def volume(path: str, index: int, **more: Any) -> WikiPage:
            items = turns[index * size : (index + 1) * size]
            marker: Marker = "active" if items else "seed"
            return _page("chronicle", path, marker, shown, self._addresses, items=items, **more)

        for index in range(len(self._volumes), closed):
            self._volumes.append(volume(f"chronicles/{index + 1}", index, earlier=[], cases={}))
        earlier = [
            (f"Turns {n * size + 1} to {(n + 1) * size}", page.path)
            for n, page in enumerate(self._volumes)
        ]
        latest = volume("chronicle", closed, earlier=earlier, cases=shown.story.cases)
        return [*self._volumes, latest]


def _page(
    template: str, path: str, marker: Marker, shown: Shown, addresses: Addresses, **values: Any
) -> WikiPage:
    links = Links(addresses, path)
    text = TEMPLATES.render(
        template, to=links, marker=marker, shown=shown, board=shown.board, **values
    )
    return WikiPage(path, marker, f"{text}\n")


class _Board:
    def __init__(self, shown: Shown, addresses: Addresses) -> None:
        self.shown, self.addresses, self.board = shown, addresses, shown.board
        self.citations = Citations(shown.board)

    def pages(self) -> Iterator[WikiPage]:
        board = self.board
        yield from self.parts("index", "index", self.marker(board.nodes))
        yield from self.nodes()
        for name, unit in board.units.items():
            busy = bool(unit.readings or unit.node)
            marker = self.marker(unit.worked, worked=busy)
            yield from self.parts("unit", f"units/{name}", marker, name=name, unit=unit)
            marker = "active" if unit.trail else "seed"
            yield from self.parts("trail", f"trails/{name}", marker, unit.trail, name=name)
        for name, source in board.sources.items():
            marker = self.marker(source.nodes, worked=name in self.citations.readers)
            path = f"sources/{name}"
            yield from self.parts("source", path, marker, source.passages, name=name, source=source)

    def nodes(self) -> Iterator[WikiPage]:
        opens: dict[str, list[str]] = {name: [] for name in self.board.nodes}
        visitors: dict[str, dict[str, None]] = {name: {} for name in self.board.nodes}
        for name, node in self.board.nodes.items():
            for before in node.requires:
                opens[before].append(name)
        for name, unit in self.board.units.items():
            for reading in unit.readings:
                visitors[reading.node][name] = None
        decisions = {decision.node: decision for decision in self.board.decisions}
        for name, node in self.board.nodes.items():
            curations = self.board.curation.get(name, {}).values()
            verdicts = [verdict for curation in curations for verdict in curation.verdicts]
            yield from self.parts(
                "node",
                f"nodes/{name}",
                node.page,
                sorted(verdicts, key=lambda verdict: not verdict.kept),
                name=name,
                node=node,
                opens=opens[name],
                visitors=list(visitors[name]),
                decision=decisions.get(name),
            )

    def marker(self, nodes: Iterable[str], *, worked: bool = False) -> Marker:
        """A page that is not a node's follows the nodes that it speaks for."""
        markers = {self.board.nodes[name].page for name in nodes}
        if "disputed" in markers:
            return "disputed"
        return "active" if worked or "active" in markers else "seed"

    def parts(
        self, template: str, path: str, marker: Marker, items: Sequence[object] = (), **values: Any
    ) -> Iterator[WikiPage]:
        paths = [part_path(path, n + 1) for n in range(max(1, -(-len(items) // PER_PAGE)))]
        for n, here in enumerate(paths):
            yield _page(
                template,
                here,
                marker,
                self.shown,
                self.addresses,
                items=items[n * PER_PAGE : (n + 1) * PER_PAGE],
                part=n + 1,
                parts=paths,
                citations=self.citations,
                **values,
            )
