"""A fake model whose reply follows from the request, and which remembers what it said to each."""

import json
from collections import defaultdict
from typing import Any

from testbed.dialects import answer_to
from testbed.fake_engine import completion, obeying


class RememberingModel:
    def __init__(self) -> None:
        self._said: dict[int, set[str]] = defaultdict(set)

    def answer(self, body: dict[str, Any]) -> tuple[int, Any]:
        fields = body.get("response_format", {}).get("json_schema", {}).get("schema", {})
        has_choices = "enum" in json.dumps(fields) or "say" in fields.get("properties", {})
        reply = obeying(body) if has_choices else answer_to(body)
        self._said[_prompt(body)].add(reply)
        return completion(reply)

    def has_said(self, trace: dict[str, Any]) -> bool:
        """Whether the trace's reply was given to the trace's own prompt."""
        return trace["raw"] in self._said[_prompt(trace)]


def _prompt(asked: dict[str, Any]) -> int:
    return hash(tuple(message["content"] for message in asked["messages"]))
