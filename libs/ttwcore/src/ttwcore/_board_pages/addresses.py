"""Where pages are, and how one links to another: in the local wiki, and elsewhere by a subclass.

A page's path is such as `index` or `nodes/hex_1`. A long page goes on in `sources/notes.2`.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from ttwcore._board_pages.quoting import Markdown, inline, link
from ttwcore.contracts.events import parse_event
from ttwcore.contracts.words import Detail
from ttwcore.wording import Style, words_for


def part_path(path: str, part: int) -> str:
    return f"{path}.{part}" if part > 1 else path


class Addresses:
    wraps_fences = True
    is_wiki = True
    """False where there are only an index and the nodes' pages, which are read as documents."""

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

    def page(self, label: str, path: str, anchor: str = "") -> Markdown:
        if (address := self.addresses.page(path, self.here)) is None:
            return inline(self.addresses.name(path))
        return link(label, address + (anchor and f"#{anchor}"))

    def file(self, path: str) -> Markdown:
        """A file that lies beside the index."""
        return link(path, "../" * self.here.count("/") + quote(path))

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
