"""Puts passages together as Markdown again."""

import re
from collections.abc import Iterable

from ttwcore.contracts.base import plain_line
from ttwcore.contracts.board import Passage

_PLAIN_PATH = re.compile(r"[^\W_][\w ./-]*")


def place_of(passage: Passage, last: Passage | None = None) -> str:
    """Such as `oven.pdf, page 2`, or with the last of several passages `notes.md, lines 3-7`."""
    unit, start = ("page", passage.page) if passage.page else ("line", passage.line)
    end = (last.page or last.line) if last else start
    where = f"{unit}s {start}-{end}" if end > start else f"{unit} {start}"
    return f"{plain_line(passage.path, 300)}, {where}" if passage.path else where


def as_markdown(passages: Iterable[Passage], *, cited: bool = False) -> str:
    """The passages in order, each under the headings that it stood under.

    With `cited`, each paragraph, list or table that came from a file is followed by its place.
    """
    parts: list[str] = []
    first: Passage | None = None
    last: Passage | None = None
    for passage in passages:
        same_source = last is not None and (last.source, last.path) == (
            passage.source,
            passage.path,
        )
        headings = _headings_between(last.headings if last and same_source else (), passage)
        if first and last:
            gap = _gap(last, passage) if same_source and not headings else "\n\n"
            if gap == "\n\n":
                parts.append(_citation(first, last) if cited else "")
                first = None
            parts.append(gap)
        parts += [*(f"{heading}\n\n" for heading in headings), passage.text]
        first, last = first or passage, passage
    if cited and first and last:
        parts.append(_citation(first, last))
    return "".join(parts)


def _citation(first: Passage, last: Passage) -> str:
    if not first.path:
        return ""
    place = place_of(first, last)
    # In a code span, a file's name cannot be taken for markup.
    shown = place if _PLAIN_PATH.fullmatch(first.path) else f"`{place.replace('`', chr(39))}`"
    return f"\n\n(From {shown})"


def _headings_between(above: tuple[str, ...], passage: Passage) -> list[str]:
    if above == passage.headings:
        return []
    shared = 0
    # Back in an outer section, its heading is repeated, or the inner one would seem to go on.
    while shared < len(passage.headings) - 1 and above[shared : shared + 1] == (
        passage.headings[shared],
    ):
        shared += 1
    levels = range(shared, len(passage.headings))
    return [f"{'#' * (level + 1)} {passage.headings[level]}" for level in levels] or ["---"]


def _gap(last: Passage, passage: Passage) -> str:
    if passage.form == "more" and last.line == passage.line:
        return ""
    tight = passage.form == "row" or (passage.form == last.form and last.form in ("item", "line"))
    return "\n" if tight else "\n\n"
