"""Reads data/wording: for each type of event, its plain words and its headlines."""

from functools import cache

from pydantic import Field

from ttwcore.contracts.base import Contract
from ttwcore.shipped import data_document, data_names


class Copy(Contract):
    """The authored words for one kind of news."""

    weight: int
    headlines: tuple[str, ...]
    by: str | None = None
    lines: tuple[str, ...] = ()
    in_absence: tuple[str, ...] = ()
    """The Heron's lines, for when the speaker is in exile."""


class WordingEntry(Contract):
    words: dict[str, str]
    """A Jinja template for each field of `Words`. `details` gives a line for each, indented."""
    beat: int | None = None
    news: dict[str, Copy] = Field(default_factory=dict)


@cache
def entries() -> dict[str, WordingEntry]:
    files = (data_document("wording", f"{name}.yaml").plain() for name in data_names("wording"))
    return {kind: WordingEntry.model_validate(one) for file in files for kind, one in file.items()}
