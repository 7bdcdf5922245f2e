"""Reads and writes a long JSON list of models a slice at a time.

One call into pydantic keeps the interpreter to itself, so even in a thread it would hold up the
event loop for as long as it took.
"""

from collections.abc import Iterator
from typing import TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")
SLICE_CHARACTERS = 50_000
SLICE_ITEMS = 200


def read_slices(text: str, kind: TypeAdapter[list[T]], first_field: str) -> Iterator[list[T]]:
    # Inside a string its quotes would be escaped, so this is only found between two items.
    between, start, opening = f'}},{{"{first_field}":', 0, ""
    while (end := text.find(between, start + SLICE_CHARACTERS)) >= 0:
        yield kind.validate_json(f"{opening}{text[start : end + 1]}]")
        start, opening = end + 2, "["
    yield kind.validate_json(opening + text[start:])


def written(items: list[T], kind: TypeAdapter[list[T]], *, exclude_defaults: bool = False) -> str:
    slices = (items[start : start + SLICE_ITEMS] for start in range(0, len(items), SLICE_ITEMS))
    parts = (kind.dump_json(some, exclude_defaults=exclude_defaults)[1:-1] for some in slices)
    return f"[{','.join(part.decode() for part in parts)}]"
