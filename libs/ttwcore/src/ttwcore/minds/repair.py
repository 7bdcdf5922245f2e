"""The one parse-and-repair layer: from whatever a model sent to a JSON object, or to nothing."""

import json
import re
from dataclasses import dataclass
from typing import Any

import json_repair
import orjson

# Repair is slow on long garbage, and no reply that we ask for is longer.
REPAIR_LIMIT = 16_000
_THINKING_ENDS = re.compile(r"</think>|<\|end\|>")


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
    fields = _salvage(text.rstrip()[:limit])
    try:
        # The round trip drops what JSON cannot carry on, such as half a surrogate pair.
        fields = orjson.loads(json.dumps(fields, ensure_ascii=False).encode(errors="replace"))
    except (orjson.JSONDecodeError, RecursionError):
        return None
    return ParsedObject(fields, repaired=True) if fields and isinstance(fields, dict) else None


def _salvage(text: str) -> object:
    while (start := text.find("{")) >= 0:
        try:
            found, end = json.JSONDecoder().raw_decode(text, start)
        except (ValueError, RecursionError):
            found, end = None, start
        # An object that comes before the end of the thinking is only a draft.
        closer = _THINKING_ENDS.search(text, end)
        if closer and (closer[0] == "</think>" or "{" in text[closer.end() :]):
            text = text[closer.end() :]
        elif text.rfind("<think>", 0, start) > text.rfind("</think>", 0, start):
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
