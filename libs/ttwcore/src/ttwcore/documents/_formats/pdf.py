"""The text of a PDF, by pypdf. A PDF marks no paragraphs, so they are told by gaps and type."""

import io
import logging
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from pypdf import PageObject, PasswordType, PdfReader, mult

from ttwcore.contracts.board_file import MAX_SOURCE_BYTES
from ttwcore.documents._blocks import LONGEST_HEADING
from ttwcore.documents._decoding import UnreadableSource
from ttwcore.documents._formats.markup import as_prose, one_line

MAX_PAGES = 2000
# Both are multiples of what is usual in the document.
PARAGRAPH_GAP, HEADING_SIZE = 1.2, 1.15
MOST_LEADING = 2.4
"""Lines that are further apart than this many times their type size are never one paragraph."""

_LIGATURES = str.maketrans(
    dict(zip("\ufb00\ufb01\ufb02\ufb03\ufb04", ("ff", "fi", "fl", "ffi", "ffl"), strict=True))
)
_BULLET = re.compile(r"^[\u2022\u25cf\u25e6\u25aa\uf0b7\uf0a7]\s*")
_NUMBERED = re.compile(r"\d{1,2}[.)] ")
_WORD = re.compile(r"\w+")
_BROKEN_WORD = re.compile(r"\b([^\W\d]+)[-\u00ad\u2010]\n([^\W\d]+)")
# It reports each flaw that it mends, which a reader of the text cannot act on.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


@dataclass
class _PrintedLine:
    text: str = ""
    height: float = 0
    sizes: Counter[float] = field(default_factory=Counter)

    @property
    def size(self) -> float:
        return self.sizes.most_common(1)[0][0]


def pages(name: str, data: bytes) -> Iterator[str]:
    reader = PdfReader(io.BytesIO(data))
    if reader.is_encrypted and reader.decrypt("") is PasswordType.NOT_DECRYPTED:
        raise UnreadableSource(name, "is locked with a password; save a copy without one")
    if len(reader.pages) > MAX_PAGES:
        raise UnreadableSource(name, f"has more pages than the limit of {MAX_PAGES:,}; divide it")
    printed: list[list[_PrintedLine]] = []
    sizes: Counter[float] = Counter()
    for page in reader.pages:
        printed.append(_lines(page))
        for line in printed[-1]:
            sizes.update(line.sizes)
        if sizes.total() > MAX_SOURCE_BYTES:
            raise UnreadableSource(name, "holds text past the limit of 10 MB; divide it")
    body = max(sizes, key=sizes.__getitem__, default=0)
    titles = sorted((size for size in sizes if size >= body * HEADING_SIZE), reverse=True)
    gaps = Counter(
        round(gap, 1)
        for lines in printed
        for above, below in pairwise(lines)
        if below.size == body and 0.9 < (gap := _gap(above, below)) < MOST_LEADING
    )
    # Paragraphs may be a line each, so the usual gap is the least of the common ones.
    leading = min((gap for gap in gaps if gaps[gap] * 6 >= gaps.total()), default=1.2)
    known = {word for lines in printed for one in lines for word in _WORD.findall(one.text.lower())}

    def rejoined(broken: re.Match[str]) -> str:
        """The hyphen at a line's end is the printer's if the word stands whole elsewhere."""
        word = broken[1] + broken[2]
        return word if word.lower() in known else broken[0]

    for lines in printed:
        text = "\n\n".join(_written(run, titles) for run in _paragraphs(lines, leading))
        yield _BROKEN_WORD.sub(rejoined, text)


def _lines(page: PageObject) -> list[_PrintedLine]:
    lines = [_PrintedLine()]

    def visit(text: str, outer: Any, inner: Any, _font: Any, points: float) -> None:
        matrix = mult(inner, outer)
        size = max(round(abs(points) * math.hypot(matrix[2], matrix[3]) * 2) / 2, 0.5)
        for place, part in enumerate(text.split("\n")):
            if place:
                lines.append(_PrintedLine())
            line = lines[-1]
            if part.strip():
                line.height = line.height if line.sizes else matrix[5]
                line.sizes[size] += len(part)
            line.text += part

    page.extract_text(visitor_text=visit)
    return [line for line in lines if line.sizes]


def _gap(above: _PrintedLine, below: _PrintedLine) -> float:
    return (above.height - below.height) / below.size


def _paragraphs(lines: list[_PrintedLine], leading: float) -> Iterator[list[_PrintedLine]]:
    run: list[_PrintedLine] = []
    for line in lines:
        start = line.text.lstrip()
        if run and (
            abs(_gap(run[-1], line)) > leading * PARAGRAPH_GAP
            or abs(line.size - run[-1].size) > 1
            or _BULLET.match(start)
            or _NUMBERED.match(start)
        ):
            yield run
            run = []
        run.append(line)
    if run:
        yield run


def _written(run: list[_PrintedLine], titles: list[float]) -> str:
    text = "\n".join(one_line(line.text) for line in run).translate(_LIGATURES)
    if run[0].size in titles and len(text) < LONGEST_HEADING - 8 and not text.endswith("."):
        return f"{'#' * min(titles.index(run[0].size) + 1, 6)} {one_line(text)}"
    return as_prose(_BULLET.sub("- ", text))
