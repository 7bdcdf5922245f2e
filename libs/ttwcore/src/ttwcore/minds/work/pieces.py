"""Divides material into pieces that each fit a prompt. Nothing is left out."""

from collections.abc import Sequence

from ttwcore.contracts.board import Passage
from ttwcore.documents import sliced, tokens


def pieces(passages: Sequence[Passage], room: int) -> list[list[Passage]]:
    """`room` is in tokens, and covers each passage's headings and the gap before it."""
    found: list[list[Passage]] = [[]]
    used = 0
    for passage in passages:
        for part in _parts(passage, room):
            last = found[-1][-1] if found[-1] else None
            if last and used + _size(part, last) > room:
                found.append([])
                used, last = 0, None
            used += _size(part, last)
            found[-1].append(part)
    return found


def _size(passage: Passage, last: Passage | None) -> int:
    under_the_same = last and (last.source, last.headings) == (passage.source, passage.headings)
    headings = () if under_the_same else passage.headings
    return tokens(passage.text) + 2 + sum(tokens(heading) + 3 for heading in headings)


def _parts(passage: Passage, room: int) -> list[Passage]:
    if _size(passage, None) <= room:
        return [passage]
    # A character is at most four bytes, and a token is reckoned at three.
    text = "\n".join((*passage.headings, passage.text))
    longest = (room - 4) * 3 // (1 if text.isascii() else 4)
    return [
        passage.model_copy(update={"text": part, "headings": ()}) for part in sliced(text, longest)
    ]
