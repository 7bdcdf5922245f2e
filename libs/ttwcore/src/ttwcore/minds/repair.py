"""The one parse-and-repair layer: from whatever a model sent to a JSON object, or to nothing."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import json_repair
import orjson

from ttwcore.minds._thinking import CLOSES, OPENS, after_thinking

# Repair is slow on long garbage, and no reply that we ask for is longer.
REPAIR_LIMIT = 16_000
_THINKING_ENDS = re.compile(rf"{CLOSES.pattern}|<\|end\|>")
_DEEPEST_WRAPPER = 4
_MUSING_KEY = re.compile("think|thought|reasoning|draft", re.IGNORECASE)


@dataclass(frozen=True)
class ParsedObject:
    fields: dict[str, Any]
    repaired: bool


def read_object(text: str, limit: int = REPAIR_LIMIT) -> ParsedObject | None:
    """Parses first and strips second, since a valid reply may quote a tag or a fence."""
    try:
        if isinstance(whole := orjson.loads(text), dict):
            return ParsedObject(whole, repaired=False)
    except orjson.JSONDecodeError:
        pass
    # Long thinking goes first, or it would use up the limit that is meant for the answer.
    fields = _salvage((after_thinking(text) if len(text) > limit else text).rstrip()[:limit])
    try:
        # The round trip drops what JSON cannot carry on, such as half a surrogate pair.
        fields = orjson.loads(json.dumps(fields, ensure_ascii=False).encode(errors="replace"))
    except (orjson.JSONDecodeError, RecursionError):
        return None
    return ParsedObject(fields, repaired=True) if fields and isinstance(fields, dict) else None


def read_answer(
    text: str, wanted: Collection[str], limit: int = REPAIR_LIMIT
) -> ParsedObject | None:
    """As `read_object`, and an object with none of the `wanted` keys is searched for one that has.

    So the answer is found inside a wrapper, such as {"response": ...}, whatever its key is.
    """
    found = read_object(text, limit)
    level: list[Any] = [found.fields] if found else []
    for depth in range(_DEEPEST_WRAPPER + 1):
        objects = [one for one in level if isinstance(one, dict)]
        answers = [one for one in objects if any(_holds(one, key, wanted) for key in one)]
        if answers:
            # Of a draft and a final answer side by side, the final one is written last.
            return ParsedObject(answers[-1], repaired=True) if depth else found
        level = [inner for one in level for inner in _contents(one, limit)]
    return found


def _holds(fields: dict[str, Any], key: str, wanted: Collection[str]) -> bool:
    """A wanted key whose value has wanted keys of its own is only a wrapper by that name."""
    inner = fields[key] if isinstance(fields[key], dict) else {}
    return key.strip().lower() in wanted and not any(name in wanted for name in inner)


def _contents(value: object, limit: int) -> list[Any]:
    if isinstance(value, dict):
        return [inner for key, inner in value.items() if not _MUSING_KEY.match(key)]
    if isinstance(value, str) and value.lstrip().startswith(("{", "```")):
        return [parsed.fields] if (parsed := read_object(value, limit)) else []
    return value if isinstance(value, list) else []


def _salvage(text: str) -> object:
    while (start := text.find("{")) >= 0:
        try:
            found, end = json.JSONDecoder().raw_decode(text, start)
        except (ValueError, RecursionError):
            found, end = None, start
        # An object that comes before the end of the thinking is only a draft.
        closer = _THINKING_ENDS.search(text, end)
        if closer and (closer[0] != "<|end|>" or "{" in text[closer.end() :]):
            text = text[closer.end() :]
        elif OPENS.search(CLOSES.split(text[:start])[-1]):
            return None
        else:
            return found if found is not None else _mend(text[start:])
    return None


def _mend(text: str) -> object:
    try:
        mended = json_repair.loads(text.removesuffix("```"), skip_json_loads=True)
    except (ValueError, RecursionError):
        return None
    return mended[0] if isinstance(mended, list) and mended else mended


Reading = ParsedObject
