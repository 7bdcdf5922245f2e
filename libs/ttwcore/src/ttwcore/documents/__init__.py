"""From a user's file to passages, and back. A passage is one block of a text, word for word."""

from ttwcore.documents._blocks import LONGEST_HEADING
from ttwcore.documents._decoding import UnreadableSource, decode_text
from ttwcore.documents._joining import as_markdown, place_of
from ttwcore.documents._packing import keep, pack, refs_of, unpack
from ttwcore.documents._reading import MAX_FILE_BYTES, read_source
from ttwcore.documents._sources import split_source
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
    "MAX_FILE_BYTES",
    "MAX_HEADING_LOAD",
    "UnreadableSource",
    "as_markdown",
    "check_load",
    "decode_text",
    "file_passages",
    "keep",
    "pack",
    "place_of",
    "read_source",
    "refs_of",
    "sliced",
    "split",
    "split_source",
    "tokens",
    "unpack",
]
