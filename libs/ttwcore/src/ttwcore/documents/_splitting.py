"""Divides a text into passages, each with the headings that it stands under."""

from collections.abc import Collection, Iterable, Iterator

from ttwcore.contracts.base import BadInput
from ttwcore.contracts.board import Passage
from ttwcore.documents._blocks import TextBlock, blocks

LONGEST_PASSAGE = 2000
MAX_HEADING_LOAD = 30_000_000


def tokens(text: str) -> int:
    """An estimate that errs high for prose, so that a prompt that fits by it really fits."""
    return len(text.encode()) // 3 + 1


def split(text: str, source: str, *, written: bool = False, first: int = 1) -> list[Passage]:
    """Markdown or plain text as passages, numbered from `first`."""
    return passages_of(blocks(text), source, written=written, first=first)


def passages_of(
    found: Iterable[TextBlock], source: str, *, written: bool = False, first: int = 1
) -> list[Passage]:
    passages: list[Passage] = []
    for headings, block in _sections(found):
        for part, piece in enumerate(sliced(block.text, LONGEST_PASSAGE)):
            passages.append(
                Passage(
                    id=f"{source}#{first + len(passages)}",
                    source=source,
                    written=written,
                    line=block.line,
                    page=block.page,
                    headings=headings,
                    form="more" if part else block.form,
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


def _sections(found: Iterable[TextBlock]) -> Iterator[tuple[tuple[str, ...], TextBlock]]:
    above: list[tuple[int, str]] = []
    bare: TextBlock | None = None
    for block in found:
        level = block.level
        if not level:
            bare = None
            yield tuple(title for _, title in above), block
            continue
        if bare and above[-1][0] >= level:
            # A heading with nothing under it is kept as a passage of its own.
            yield tuple(title for _, title in above[:-1]), bare
        above = [*(heading for heading in above if heading[0] < level), (level, block.title)]
        bare = block
    if bare:
        yield tuple(title for _, title in above[:-1]), bare
