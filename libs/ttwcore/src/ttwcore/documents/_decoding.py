"""The one place where the bytes of a person's file become text."""

import re

import chardet

from ttwcore.contracts.base import BadInput

# Without a byte order mark, these would make text of almost any binary file.
_UNMARKED = ("utf-16-be", "utf-16-le", "utf-32-be", "utf-32-le")
# A log in colour is still text, which the detector would doubt from its control characters.
_CONTROLS = bytes.maketrans(bytes([*range(1, 9), *range(14, 32)]), b" " * 26)
_LINE_END = re.compile(r"\r\n?")


class UnreadableSource(BadInput):
    """A file gives no text. `reason` says why, in words that follow its name."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(f"{name}: {reason}")
        self.name, self.reason = name, reason


def encoding_of(data: bytes) -> str | None:
    """None for what is not text."""
    return chardet.detect(
        data.translate(_CONTROLS),
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data) + 1,
        exclude_encodings=_UNMARKED,
        prefer_superset=True,
    )["encoding"]


def decode_text(name: str, data: bytes) -> str:
    """A text as editors save it, with no byte order mark and with `\\n` at each line's end."""
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding) if encoding else None
    except UnicodeDecodeError as error:
        reason = f"looks like {encoding}, but byte {error.start:,} is not; save it as UTF-8"
        raise UnreadableSource(name, reason) from error
    if text is None or "\0" in text:
        raise UnreadableSource(name, "is not text; save it as UTF-8")
    return _LINE_END.sub("\n", text)
