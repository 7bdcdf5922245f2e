"""The little Markdown that the readers of other formats write."""

import re
from collections.abc import Iterator, Sequence

from ttwcore.documents._blocks import TextBlock

_WOULD_BE_MARKUP = re.compile(r"^(?=[ \t]*(?:#{1,6}\s|```|~~~|(?:=+|-+)[ \t]*$))", re.MULTILINE)


def one_line(text: str) -> str:
    return " ".join(text.split())


def as_prose(text: str) -> str:
    """Keeps a line that only looks like a heading, its underline or a fence from being one."""
    return _WOULD_BE_MARKUP.sub(r"\\", text)


def fenced(code: str, language: str = "") -> str:
    fence = "`" * max(3, max(map(len, re.findall("`+", code)), default=0) + 1)
    return f"{fence}{language}\n{code}\n{fence}"


def table(rows: Sequence[tuple[int, Sequence[str]]]) -> Iterator[TextBlock]:
    """From each row's line and cells. The first row heads the table."""
    filled = [(line, cells) for line, cells in rows if any(cell.strip() for cell in cells)]
    for place, (line, cells) in enumerate(filled):
        row = "| " + " | ".join(one_line(cell).replace("|", "\\|") for cell in cells) + " |"
        if place:
            yield TextBlock(line, "row", row)
        else:
            yield TextBlock(line, "head", f"{row}\n{'|---' * len(cells)}|")
