"""Divides a source into passages, in the way that suits its kind."""

from collections.abc import Iterator
from dataclasses import replace

from ttwcore.contracts.base import plain_line
from ttwcore.contracts.board import Passage
from ttwcore.documents._blocks import TextBlock, blocks
from ttwcore.documents._decoding import UnreadableSource
from ttwcore.documents._formats import code, front_matter
from ttwcore.documents._kinds import kind_of, language_of
from ttwcore.documents._splitting import passages_of


def split_source(name: str, text: str, source: str) -> list[Passage]:
    """The passages of a text that `read_source` gave. `source` is the id that they go under."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    try:
        return passages_of(_blocks(name, text), source)
    except RecursionError as error:
        reason = "is nested too deeply to be read; save it as plain text"
        raise UnreadableSource(plain_line(name, 200), reason) from error


def _blocks(name: str, text: str) -> Iterator[TextBlock]:
    match kind_of(name):
        case "markdown":
            return front_matter.blocks(text)
        case "code":
            return code.blocks(text, language_of(name))
        case "pdf" | "word":
            pages = enumerate(text.split("\f"), 1)
            return (replace(block, page=n) for n, page in pages for block in blocks(page))
        case "rst":
            from ttwcore.documents._formats import rst

            return rst.blocks(text)
        case "html":
            from ttwcore.documents._formats import html

            return html.blocks(text)
        case "text":
            return blocks(text)
