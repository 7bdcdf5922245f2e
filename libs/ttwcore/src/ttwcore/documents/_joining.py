"""Puts passages together as Markdown again."""

from collections.abc import Iterable

from ttwcore.contracts.board import Passage


def as_markdown(passages: Iterable[Passage]) -> str:
    """The passages in order, each under the headings that it stood under."""
    parts: list[str] = []
    last: Passage | None = None
    for passage in passages:
        same_source = last is not None and last.source == passage.source
        headings = _headings_between(last.headings if last and same_source else (), passage)
        if last is not None:
            parts.append(_gap(last, passage) if same_source and not headings else "\n\n")
        parts += [*(f"{heading}\n\n" for heading in headings), passage.text]
        last = passage
    return "".join(parts)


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
