"""Pydantic's errors, reworded so that each names the field and the mend."""

from collections.abc import Mapping, Sequence
from typing import Any

from ttwcore.contracts.base import plain_line

MISSING = "is missing; add it"
_STRAY = "inside { }, put quotes around text that has a comma, and a space after each colon"


def field_path(location: Sequence[int | str]) -> str:
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part[:1000]}" for part in location)
    return plain_line(path.removeprefix("."), 120)


def explain(error: Mapping[str, Any]) -> str:
    """One sentence for one entry of `ValidationError.errors()`."""
    kind, given = error["type"], error.get("input")
    message = str(error["msg"]).removeprefix("Value error, ")
    if kind == "missing":
        return MISSING
    if kind == "extra_forbidden" and given is None:
        return f"is not a known field, and has no value; {_STRAY}"
    if kind == "extra_forbidden":
        return "is not a known field; remove it or check its spelling"
    if kind == "union_tag_not_found":
        return f"needs the field {error['ctx']['discriminator']}; add it"
    if kind == "union_tag_invalid":
        field = error["ctx"]["discriminator"]
        tag = plain_line(str(error["ctx"]["tag"]), 40)
        return f"{field} cannot be {tag!r}; use one of {error['ctx']['expected_tags']}"
    if kind == "string_pattern_mismatch" and "a-z0-9_-" in message:
        message = "use up to 48 lower-case letters, digits, - and _"
    elif kind in ("model_type", "model_attributes_type", "dict_type"):
        message = "should be a mapping of names to values"
    message = plain_line(message[:1].lower() + message[1:], 400)
    if kind != "value_error" and isinstance(given, str | int | float):
        start = given[:500] if isinstance(given, str) else given
        return f"{message} (got {plain_line(repr(start), 60)})"
    return message
