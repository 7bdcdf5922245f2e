"""From a user's text to passages, and back. A passage is one block of a text, word for word."""

from ttwcore.documents._blocks import LONGEST_HEADING
from ttwcore.documents._joining import as_markdown
from ttwcore.documents._packing import keep, pack, refs_of, unpack
from ttwcore.documents._splitting import (
    LONGEST_PASSAGE,
    MAX_HEADING_LOAD,
    check_load,
    file_passages,
    sliced,
    split,
    tokens,
)

__all__ = [
    "LONGEST_HEADING",
    "LONGEST_PASSAGE",
    "MAX_HEADING_LOAD",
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
