"""Hides from the player, until the ending, what a creature's trace holds of its secrets."""

from typing import Any

from ttwcore.contracts.chat import discreet_reason
from ttwcore.contracts.creature import SECRET_TOPICS

MASK = "[hidden until the ending]"
_HIDDEN = (*SECRET_TOPICS, "response")


def masked(row: dict[str, Any]) -> dict[str, Any]:
    """In the same shape. The counts go too, since a prompt's length follows its secrets."""
    if row["role"] != "creature":
        return row
    if parsed := row["parsed"]:
        answers = parsed.get("answers", {}).items()
        parsed = parsed | {
            "answers": {topic: one for topic, one in answers if topic not in _HIDDEN},
            "say": MASK,
        }
    return row | {
        "messages": [message | {"content": MASK} for message in row["messages"]],
        "raw": None if row["raw"] is None else MASK,
        "parsed": parsed,
        "reason": row["reason"] and discreet_reason(row["reason"]),
        **dict.fromkeys(("prompt_tokens", "completion_tokens", "latency_ms"), 0),
    }
