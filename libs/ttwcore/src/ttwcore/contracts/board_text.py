"""How a text becomes passages, how passages are stored, and how they read as Markdown again.

The splitter reads lines once and keeps them word for word. A full Markdown parser would spend
most of its time on inline markup, which passages leave alone.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from pydantic import TypeAdapter

from ttwcore.contracts.base import BadInput, text_ref
from ttwcore.contracts.board import Form, Passage
from ttwcore.contracts.board_jobs import Packet, Stored

LONGEST_PASSAGE = 2000
LONGEST_HEADING = 200
MAX_HEADING_LOAD = 30_000_000

_PASSAGES = TypeAdapter(list[Passage])
_HEADING = re.compile(r" {0,3}(#{1,6})\s+(\S.*)")
_UNDERLINE = re.compile(r" {0,3}(={3,}|-{3,})[ \t]*$")
_FENCE = re.compile(r"[ \t]*(`{3,}(?=[^`]*$)|~{3,})")
_ITEM = re.compile(r" ?(?:[-*+\u2022]|\d{1,4}[.)])\s")
_RULER = re.compile(r"[ \t|:]*-[ \t|:-]{0,2000}$")

Block = tuple[int, Form, str]


def tokens(text: str) -> int:
    """An estimate that errs high for prose, so that a prompt that fits by it really fits."""
    return len(text.encode()) // 3 + 1


def split(text: str, source: str, *, written: bool = False, first: int = 1) -> list[Passage]:
    """Markdown or plain text as passages, numbered from `first`."""
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    passages: list[Passage] = []
    for headings, (line, form, body) in _sections(lines):
        for part, piece in enumerate(sliced(body, LONGEST_PASSAGE)):
            passages.append(
                Passage(
                    id=f"{source}#{first + len(passages)}",
                    source=source,
                    written=written,
                    line=line,
                    headings=headings,
                    form="more" if part else form,
                    text=piece,
                )
            )
    return passages


def check_load(field: str, passages: Collection[Passage]) -> None:
    """Each passage is stored with its headings, so a small text can come to a great deal."""
    load = sum(len(heading) for passage in passages for heading in passage.headings)
    if load > MAX_HEADING_LOAD:
        raise BadInput(
            f"{field}: its passages stand under {load:,} characters of headings in all, and the "
            f"limit is {MAX_HEADING_LOAD:,}; shorten the headings"
        )


def file_passages(node: str, content: str) -> list[Passage]:
    """A built file, kept exactly: a `#` in it may be a comment rather than a heading."""
    parts = enumerate(sliced(content, LONGEST_PASSAGE))
    return [
        Passage(
            id=f"{node}#{n + 1}", source=node, written=True, form="more" if n else "code", text=part
        )
        for n, part in parts
    ]


def sliced(text: str, longest: int) -> Iterator[str]:
    """Pieces that add up to `text` exactly, ending at a line, sentence or word where they can."""
    start = 0
    while len(text) - start > longest:
        ends = (text.rfind(end, start + longest // 2, start + longest) for end in ("\n", ". ", " "))
        stop = next((end + 1 for end in ends if end > 0), start + longest)
        yield text[start:stop]
        start = stop
    yield text[start:]


def _sections(lines: list[str]) -> Iterator[tuple[tuple[str, ...], Block]]:
    above: list[tuple[int, str]] = []
    bare: Block | None = None
    for block, level, title in _blocks(lines):
        if not level:
            bare = None
            yield tuple(title for _, title in above), block
            continue
        if bare and above[-1][0] >= level:
            # A heading with nothing under it is kept as a passage of its own.
            yield tuple(title for _, title in above[:-1]), bare
        above = [*(heading for heading in above if heading[0] < level), (level, title)]
        bare = block
    if bare:
        yield tuple(title for _, title in above[:-1]), bare


def _blocks(lines: list[str]) -> Iterator[tuple[Block, int, str]]:
    """Each block, with its level and title if it is a heading."""
    at = 0
    while at < len(lines):
        start, line = at, lines[at]
        at += 1
        if not line.strip() or _UNDERLINE.match(line):
            continue
        short = len(line) <= LONGEST_HEADING
        if fence := _FENCE.match(line):
            while at < len(lines) and not lines[at].lstrip().startswith(fence[1]):
                at += 1
            at += 1
            yield (start + 1, "code", "\n".join(lines[start:at]).rstrip()), 0, ""
        elif short and (heading := _HEADING.match(line)):
            title = heading[2].rstrip()
            closed = title.rstrip("#")
            title = closed.rstrip() if closed.endswith(" ") else title
            yield (start + 1, "prose", line), len(heading[1]), title
        elif short and at < len(lines) and _UNDERLINE.match(lines[at]) and not _ITEM.match(line):
            yield (start + 1, "prose", line), 1 if "=" in lines[at] else 2, line.strip()
        elif "|" in line and at < len(lines) and "|" in lines[at] and _RULER.match(lines[at]):
            yield (start + 1, "head", f"{line}\n{lines[at]}"), 0, ""
            at += 1
            while at < len(lines) and "|" in lines[at]:
                at += 1
                yield (at, "row", lines[at - 1]), 0, ""
        else:
            while at < len(lines) and _continues(lines[at]):
                at += 1
            yield from ((block, 0, "") for block in _paragraph(start + 1, lines[start:at]))


def _continues(line: str) -> bool:
    starts_anew = _ITEM.match(line) or _HEADING.match(line) or _FENCE.match(line)
    return bool(line.strip()) and not starts_anew and not line.startswith("|")


def _paragraph(number: int, lines: list[str]) -> Iterator[Block]:
    if _ITEM.match(lines[0]):
        yield number, "item", "\n".join(lines)
    elif len(lines) > 1 and all(line.rstrip()[-1] in ".!?" for line in lines):
        # Notes that are kept one to a line, rather than a paragraph that was wrapped.
        yield from ((number + offset, "line", line) for offset, line in enumerate(lines))
    else:
        yield number, "prose", "\n".join(lines)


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


def pack(passages: list[Passage], texts: dict[str, str]) -> Stored:
    """Adds the passages to `texts`, which the caller stores."""
    text = _PASSAGES.dump_json(passages, exclude_defaults=True).decode()
    return Stored(ref=keep(text, texts), count=len(passages))


def keep(text: str, texts: dict[str, str]) -> str:
    ref = text_ref(text)
    texts[ref] = text
    return ref


def refs_of(packets: Iterable[Packet]) -> list[str]:
    return list(dict.fromkeys(packet.ref for packet in packets if packet.ref))


def unpack(packets: Iterable[Packet], texts: Mapping[str, str]) -> list[Passage]:
    passages: list[Passage] = []
    for packet in packets:
        if packet.ref:
            passages += _PASSAGES.validate_json(texts[packet.ref])
        elif packet.note:
            passages.append(packet.note)
    return passages
