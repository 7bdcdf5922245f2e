"""The base of every contract, and the two ways in which input is turned down."""

import hashlib
import unicodedata
from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints

Name = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]{0,47}$")]
"""Safe as a NATS token, a durable name and a path segment."""

TextRef = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]


class Contract(BaseModel):
    """An immutable value that rejects unknown fields."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Record(BaseModel):
    """A part of a run's state. Rules change it only on the copy that `step` makes."""

    model_config = ConfigDict(extra="forbid")


class BadInput(Exception):
    """A file, flag or field is wrong. The message names the place and the mend (HTTP 422)."""


class Refusal(Exception):
    """The rules do not allow this now. The message says why (HTTP 409)."""


def text_ref(text: str) -> str:
    """The hash under which a long text is stored."""
    return hashlib.sha256(text.encode()).hexdigest()


def plain_line(text: str, limit: int) -> str:
    """One line of at most `limit` characters, with no control characters, cut between words."""
    printable = "".join(
        " " if unicodedata.category(char) in ("Cc", "Cf", "Cs") else char
        for char in text.strip()[: limit * 8]
    )
    line = " ".join(printable.split())
    if len(line) <= limit:
        return line
    cut = line[: limit - 3]
    return (cut.rpartition(" ")[0] or cut).rstrip(",;:.") + "..."
