"""Where pages are, and how one links to another: in the local wiki, and elsewhere by a subclass.

A page's path is such as `index` or `nodes/hex_1`. A long page goes on in `sources/notes.2`.
"""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from ttwcore._board_pages.quoting import IN_WORDS, Markdown, inline, link
from ttwcore.contracts.board import BoardView
from ttwcore.contracts.events import parse_event
from ttwcore.contracts.words import Detail
from ttwcore.wording import Style, words_for


def part_path(path: str, part: int) -> str:
    return f"{path}.{part}" if part > 1 else path


def is_on(board: BoardView, path: str) -> bool:
    """False for the page of a node, unit or source that an edit has taken off the board."""
    kind, _, key = path.partition(".")[0].partition("/")
    held: dict[str, Container[str]] = {
        "nodes": board.nodes,
        "sources": board.sources,
        "units": board.units,
        "trails": board.units,
    }
    return kind not in held or key in held[kind]


class Addresses:
    wraps_fences = True
    is_wiki = True
    """False where there are only an index and the nodes' pages, which are read as documents."""
    files = ""
    """Where there is no wiki, the folder beside the index in which built files lie."""

    def page(self, path: str, seen_from: str) -> str | None:
        """None for a page that does not exist here, whose `name` then stands in for the link."""
        return f"{'../' * seen_from.count('/')}{path}.md"

    def name(self, path: str) -> str:
        return path.rpartition("/")[2]

    def issue(self, key: str) -> str | None:
        """The forge's issue or pull request with this key."""
        return None


@dataclass(frozen=True)
class Links:
    """The links of one page, as its template asks for them."""

    addresses: Addresses
    here: str
    board: BoardView

    def page(self, label: str, path: str, anchor: str = "") -> Markdown:
        if not (address := is_on(self.board, path) and self.addresses.page(path, self.here)):
            return inline(self.addresses.name(path))
        return link(label, address + (f"#{anchor}" if anchor and self._has_anchors(path) else ""))

    def _has_anchors(self, path: str) -> bool:
        """Only a wiki shows the passages that a node handed on."""
        return self.addresses.is_wiki or not path.startswith("nodes/")

    def file(self, path: str) -> Markdown:
        """A file that lies beside the index."""
        return link(path, "../" * self.here.count("/") + quote(self.addresses.files + path))

    def node(self, name: str) -> Markdown:
        return self.page(name, f"nodes/{name}")

    def unit(self, name: str) -> Markdown:
        return self.page(name, f"units/{name}")

    def trail(self, name: str) -> Markdown:
        return self.page(f"{name}'s trail", f"trails/{name}")

    def source(self, name: str) -> Markdown:
        return self.page(name, f"sources/{name}")

    def each(self, kind: str, names: list[str]) -> Markdown:
        return Markdown(", ".join(getattr(self, kind)(name) for name in names))

    def access(self, keys: list[str]) -> Markdown:
        """Keys such as `hex_1/curated`, in words."""
        parts = (key.partition("/") for key in keys)
        return Markdown(", ".join(f"{self.node(one)} ({IN_WORDS[how]})" for one, _, how in parts))

    def issue(self, label: str, key: str) -> Markdown | None:
        address = self.addresses.issue(key)
        return link(label, address) if address else None

    def words(self, event: Mapping[str, Any]) -> dict[str, Markdown]:
        """An event's words, with its creatures as links and every other value quoted."""
        words = words_for(parse_event(event), Style(text=inline, name=self.unit))
        parts = {**dict(words), "details": "\n".join(_bullets(words.details))}
        return {field: Markdown(text) for field, text in parts.items()}


def _bullets(details: Iterable[Detail], indent: str = "") -> Iterator[str]:
    for detail in details:
        yield f"{indent}- {detail.text}"
        yield from _bullets(detail.details, f"{indent}  ")
