"""The text of a Word file, by python-docx, with its headings, lists and tables.

Pages end where Word last drew their end, and at breaks that the author put in.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn

from ttwcore.documents._decoding import UnreadableSource
from ttwcore.documents._formats.markup import as_prose, one_line, table

MAX_UNPACKED_BYTES = 200_000_000
_HEADING = re.compile(r"heading (\d)", re.IGNORECASE)
_PARAGRAPH, _TABLE, _ROW, _CELL, _TEXT = map(qn, ("w:p", "w:tbl", "w:tr", "w:tc", "w:t"))
_BREAK, _DRAWN_BREAK = qn("w:br"), qn("w:lastRenderedPageBreak")
_SIGNS = {qn("w:tab"): " ", qn("w:cr"): "\n", _BREAK: "\n", qn("w:noBreakHyphen"): "-"}
# Text that was struck out or moved away, and the second copy of a text box.
_LEFT_OUT = (
    qn("w:del"),
    qn("w:moveFrom"),
    qn("w:pPr"),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
)


def pages(name: str, data: bytes) -> Iterator[str]:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        reason = "is locked with a password, or is an old .doc; save it as a plain .docx"
        raise UnreadableSource(name, reason)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise UnreadableSource(name, "unpacks to more than the limit of 200 MB; divide it")
    document = docx.Document(io.BytesIO(data))
    styles = {style.style_id: style.name or "" for style in document.styles}
    text = "\n\n".join(filter(None, _blocks(document.element.body, styles, _Bullets(document))))
    # Word also marks the page that follows a break of the author's, which is the same break.
    return (page.strip("\n") for page in re.split(r"\f\s*?\x01|[\f\x01]", text))


class _Bullets:
    """Word stores no item's number, though the text may refer to it, so they are counted."""

    def __init__(self, document: Any) -> None:
        self._of_style = {
            style.style_id: style.element.xpath("string(w:pPr/w:numPr/w:numId/@w:val)")
            for style in document.styles
        }
        self._starts: dict[tuple[str, int], int] = {}
        self._counts: dict[str, dict[int, int]] = {}
        for link in document.part.rels.values():
            if link.reltype == RELATIONSHIP_TYPE.NUMBERING:
                self._read(link.target_part.element)

    def _read(self, numbering: Any) -> None:
        kinds = {
            one.get(qn("w:abstractNumId")): one for one in numbering.iterfind(qn("w:abstractNum"))
        }
        for listed in numbering.iterfind(qn("w:num")):
            kind = kinds.get(_setting(listed, "w:abstractNumId"))
            for depth, level in enumerate(() if kind is None else kind.iterfind(qn("w:lvl"))):
                if _setting(level, "w:numFmt") == "decimal":
                    start = int(_setting(level, "w:start") or 1)
                    self._starts[listed.get(qn("w:numId")), depth] = start

    def mark(self, paragraph: Any, depth: int) -> str:
        own = paragraph.xpath("string(w:pPr/w:numPr/w:numId/@w:val)")
        listed = own or self._of_style.get(paragraph.style, "")
        counts = {n: count for n, count in self._counts.get(listed, {}).items() if n <= depth}
        self._counts[listed] = counts | {depth: counts.get(depth, 0) + 1}
        start = self._starts.get((listed, depth))
        return "-" if start is None else f"{start + counts.get(depth, 0)}."


def _setting(element: Any, tag: str) -> str | None:
    found = element.find(qn(tag))
    return None if found is None else str(found.get(qn("w:val"), ""))


def _blocks(parent: Any, styles: dict[str, str], bullets: _Bullets) -> Iterator[str]:
    for child in parent:
        if child.tag == _PARAGRAPH:
            yield _paragraph(child, styles, bullets)
        elif child.tag == _TABLE:
            yield _table(child)
        elif child.tag not in _LEFT_OUT:
            yield from _blocks(child, styles, bullets)


def _words(element: Any) -> str:
    """With `\\f` for an author's page break, and `\\x01` for one that Word drew."""
    if element.tag == _TEXT:
        return str(element.text or "")
    if element.tag == _DRAWN_BREAK:
        return "\x01"
    if element.tag == _BREAK and element.get(qn("w:type")) == "page":
        return "\f"
    inner = "".join(_words(child) for child in element if child.tag not in _LEFT_OUT)
    return _SIGNS.get(element.tag) or (f"{inner}\n" if element.tag == _PARAGRAPH else inner)


def _paragraph(paragraph: Any, styles: dict[str, str], bullets: _Bullets) -> str:
    style = styles.get(paragraph.style, paragraph.style or "")
    whole = ("\f" if paragraph.xpath("w:pPr/w:pageBreakBefore") else "") + _words(paragraph)
    text = whole.lstrip("\f\x01 \n")
    breaks = re.sub(r"[ \n]", "", whole[: len(whole) - len(text)])
    text = text.rstrip(" \n")
    if not text:
        return breaks
    if (heading := _HEADING.fullmatch(style)) or style.lower() == "title":
        level = min(int(heading[1]) + 1, 6) if heading else 1
        return f"{breaks}{'#' * level} {text.replace(chr(10), ' ')}"
    if paragraph.xpath("w:pPr/w:numPr") or style.lower().startswith(("list b", "list n")):
        depth = int(next(iter(paragraph.xpath("w:pPr/w:numPr/w:ilvl/@w:val")), 0))
        return f"{breaks}{'   ' * min(depth, 8)}{bullets.mark(paragraph, depth)} {text}"
    return breaks + as_prose(text)


def _table(element: Any) -> str:
    """A row stays whole, on the page where it ends."""
    rows = [[_words(cell) for cell in row.findall(_CELL)] for row in element.findall(_ROW)]
    parts: list[list[tuple[int, list[str]]]] = [[]]
    for cells in rows:
        if any("\x01" in cell for cell in cells):
            parts.append(parts[0][:1])
        parts[-1].append((0, [one_line(cell.replace("\x01", "")) for cell in cells]))
    return "\x01".join("\n".join(block.text for block in table(part)) for part in parts)
