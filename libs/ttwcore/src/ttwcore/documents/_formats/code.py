"""The blocks of source code: each definition with the comments over it, line for line."""

import re
from collections.abc import Iterator

from ttwcore.documents._blocks import TextBlock
from ttwcore.documents._formats.markup import fenced
from ttwcore.documents._splitting import LONGEST_PASSAGE, sliced

ROOM_FOR_FENCES = 100
_TOP_LEVEL = re.compile(r"(?<=\n\n)(?=\S)")


def blocks(text: str, language: str) -> Iterator[TextBlock]:
    line = 1
    for part in _TOP_LEVEL.split(text):
        for piece in sliced(part, LONGEST_PASSAGE - ROOM_FOR_FENCES):
            if piece.strip():
                blank = len(piece) - len(piece.lstrip("\n"))
                yield TextBlock(line + blank, "code", fenced(piece.strip("\n"), language))
            line += piece.count("\n")
