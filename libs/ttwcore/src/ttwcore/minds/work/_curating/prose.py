"""A passage as the words that a person would read aloud."""

import re

_ADDRESS = re.compile(r"(?<=\])\([^()\s]{1,500}\)|[<(]?\bhttps?://[^\s>)]+[>)]?|<!--.{0,500}?-->")
_MARKS = re.compile(r"[*`\[\]\u201c\u201d\"]|(?<!\w)_+|_+(?!\w)")
_BULLET = re.compile(r"^[ \t]*[-*+\u2022][ \t]+", re.MULTILINE)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\d\.)\s+|\n(?=[ \t]*[-*+] )")


def without_addresses(text: str) -> str:
    # Most passages hold none, and the pattern is slow to find that out.
    return _ADDRESS.sub("", text) if "](" in text or "://" in text or "<!--" in text else text


def bare(text: str) -> str:
    """Without links' addresses, bullets and emphasis."""
    return _MARKS.sub("", _BULLET.sub("", without_addresses(text))).strip()


def sentences(text: str) -> list[str]:
    return [one for one in _SENTENCE_END.split(text) if one.strip()]
