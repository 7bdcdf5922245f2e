"""Now `ttwcore.documents`."""

from ttwcore.contracts.board import Form
from ttwcore.documents import (
    LONGEST_HEADING,
    LONGEST_PASSAGE,
    MAX_HEADING_LOAD,
    as_markdown,
    check_load,
    file_passages,
    keep,
    pack,
    refs_of,
    sliced,
    split,
    tokens,
    unpack,
)

Block = tuple[int, Form, str]

__all__ = [
    "LONGEST_HEADING",
    "LONGEST_PASSAGE",
    "MAX_HEADING_LOAD",
    "Block",
    "as_markdown",
    "check_load",
    "file_passages",
    "keep",
    "pack",
    "refs_of",
    "sliced",
    "split",
    "tokens",
    "unpack",
]
