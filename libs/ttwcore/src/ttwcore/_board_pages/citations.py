"""Gives every passage on a trail a place of its own to link to."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import islice

from ttwcore._board_pages.addresses import part_path
from ttwcore.contracts.board import BoardView, Passage
from ttwcore.documents import as_markdown

PER_PAGE = 300
"""Passages or verdicts on one page, so that a handheld and a forge can both show it."""


@dataclass(frozen=True)
class Place:
    path: str
    origin: str
    heading: str

    @property
    def anchor(self) -> str:
        return self.heading.lower().replace(" ", "-")

    @property
    def label(self) -> str:
        return f"{self.origin}, {self.heading.lower()}"


@dataclass
class HandedOn:
    """A passage that was written on a node, and who has read it."""

    place: Place
    text: str
    readers: list[str] = field(default_factory=list)


def heading_of(passage_id: str) -> str:
    return f"Passage {passage_id.partition('#')[2]}"


class Citations:
    per_page = PER_PAGE

    def __init__(self, board: BoardView) -> None:
        self._sources = board.sources
        self.readers: dict[str, list[str]] = defaultdict(list)
        """By source, the units that have read from it."""
        self.handed_on: dict[str, list[HandedOn]] = defaultdict(list)
        self._in_sources = {
            one.id: Place(part_path(f"sources/{key}", n // PER_PAGE + 1), key, heading_of(one.id))
            for key, source in board.sources.items()
            for n, one in enumerate(source.passages)
        }
        self._written: dict[str, dict[str, HandedOn]] = defaultdict(dict)
        for name, unit in board.units.items():
            for item in unit.trail:
                stored = item.id in self._in_sources
                readers = self.readers[item.source] if stored else self._hand_on(item).readers
                if name not in readers:
                    readers.append(name)

    def _hand_on(self, passage: Passage) -> HandedOn:
        """A node that is worked again reuses its ids, but a trail holds what was read then."""
        versions = self._written[passage.id]
        if passage.text not in versions:
            heading = heading_of(passage.id) + (f" v{len(versions) + 1}" if versions else "")
            place = Place(f"nodes/{passage.source}", passage.source, heading)
            versions[passage.text] = HandedOn(place, passage.text)
            self.handed_on[passage.source].append(versions[passage.text])
        return versions[passage.text]

    def of(self, passage: Passage) -> Place:
        return self._in_sources.get(passage.id) or self._written[passage.id][passage.text].place

    def read_on(self, sources: list[str]) -> str:
        """A page's worth of these sources' passages, each with its place."""
        passages = (passage for key in sources for passage in self._sources[key].passages)
        return as_markdown(islice(passages, PER_PAGE), cited=True)

    def count_in(self, sources: list[str]) -> int:
        return sum(self._sources[key].count for key in sources)

    def in_a_source(self, passage_id: str) -> Place | None:
        return self._in_sources.get(passage_id)
