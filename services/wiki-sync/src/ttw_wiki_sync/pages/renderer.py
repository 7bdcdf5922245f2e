"""All the pages of a run, from what one audience is shown of it. The same run, the same bytes."""

from dataclasses import dataclass
from typing import Any

from ttw_wiki_sync.story import Chronicle
from ttwcore._board_pages.addresses import Addresses
from ttwcore._board_pages.quoting import Templates
from ttwcore._board_pages.writer import BoardWriter, ShownBoard, WikiPage

TEMPLATES = Templates("ttw_wiki_sync.pages", "ttwcore._board_pages")
TURNS_PER_VOLUME = 30


@dataclass(frozen=True)
class Shown(ShownBoard):
    """A run at one moment, for one audience: its board, and its story so far."""

    version: int
    finished: bool
    story: Chronicle
    mark: object
    """Equal for two moments between which the board did not change."""


class PageRenderer:
    """Keeps the pages that it made last, so that a turn costs one volume of the chronicle."""

    def __init__(self, addresses: Addresses) -> None:
        self._addresses = addresses
        self._mark: object = None
        self._board: list[WikiPage] = []
        self._volumes: list[WikiPage] = []

    def pages(self, shown: Shown) -> dict[str, WikiPage]:
        writer = BoardWriter(shown, self._addresses, TEMPLATES)
        if shown.mark != self._mark:
            self._board, self._mark = list(writer.pages()), shown.mark
        pages = [*self._board, *(self._chronicle(shown, writer) if shown.has_turns else ())]
        return {page.path: page for page in pages}

    def _chronicle(self, shown: Shown, writer: BoardWriter) -> list[WikiPage]:
        turns, size = shown.story.turns, TURNS_PER_VOLUME
        closed = max(0, len(turns) - 1) // size

        def volume(path: str, index: int, **more: Any) -> WikiPage:
            items = turns[index * size : (index + 1) * size]
            return writer.page(
                "chronicle", path, "active" if items else "seed", items=items, **more
            )

        for index in range(len(self._volumes), closed):
            self._volumes.append(volume(f"chronicles/{index + 1}", index, earlier=[], cases={}))
        earlier = [
            (f"Turns {n * size + 1} to {(n + 1) * size}", page.path)
            for n, page in enumerate(self._volumes)
        ]
        latest = volume("chronicle", closed, earlier=earlier, cases=shown.story.cases)
        return [*self._volumes, latest]
