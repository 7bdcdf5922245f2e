"""From the bytes of one file to the text that a board is given for it."""

from ttwcore.contracts.base import plain_line
from ttwcore.contracts.board_file import MAX_SOURCE_BYTES
from ttwcore.documents._decoding import UnreadableSource, decode_text
from ttwcore.documents._kinds import kind_of, why_unread

MAX_FILE_BYTES = 50_000_000
"""A PDF or a Word file is mostly fonts and pictures, so it may be larger than its text."""


def is_paged(name: str) -> bool:
    return kind_of(name) in ("pdf", "word")


def check_file(name: str, size: int) -> None:
    """Refuses what can be refused without being read."""
    limit = MAX_FILE_BYTES if is_paged(name) else MAX_SOURCE_BYTES
    if reason := why_unread(name):
        raise UnreadableSource(name, reason)
    if size > limit:
        raise UnreadableSource(name, f"has {size:,} bytes, past the limit of {limit // 10**6} MB")


def read_source(name: str, data: bytes) -> str:
    """The text to send as the source `name`. It raises `UnreadableSource` with the reason.

    A PDF or a Word file becomes Markdown, with a form feed after each page but the last. Any
    other file stays as it was written, so that its passages keep their line numbers.
    """
    check_file(name, len(data))
    if not is_paged(name):
        return decode_text(name, data)
    if kind_of(name) == "pdf":
        from ttwcore.documents._formats.pdf import pages
    else:
        from ttwcore.documents._formats.word import pages

    found: list[str] = []
    size = 0
    try:
        for page in pages(name, data):
            # A font's own table of letters may hold halves of surrogate pairs.
            encoded = page.replace("\f", "\n").replace("\0", "").encode(errors="replace")
            found.append(encoded.decode())
            if (size := size + len(encoded)) > MAX_SOURCE_BYTES:
                raise UnreadableSource(name, "holds text past the limit of 10 MB; divide it")
    except UnreadableSource:
        raise
    except Exception as error:
        # On a damaged file the parsers raise errors of every type.
        cause = plain_line(str(error) or type(error).__name__, 120)
        reason = f"is damaged, or is not what its ending says ({cause}); save it again"
        raise UnreadableSource(name, reason) from error
    if not any(page.strip() for page in found):
        raise UnreadableSource(name, "holds no text; if it is a scan, run it through OCR first")
    return "\f".join(found)
