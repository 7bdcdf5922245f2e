"""Reads a chat completion, in each of the forms in which servers send one."""

from typing import Any

from ttwcore.contracts.chat import Completion

_CUT = ("length", "max_tokens", "max_output_tokens", "model_length")
_TEXT = ("text", "output_text", None)
_REASONING = ("reasoning", "reasoning_content", "reasoning_details", "thinking")
# More than any model's context, so a count past it is nonsense.
_MOST_TOKENS = 2**24


def read_completion(answer: Any, cap: int) -> Completion | None:
    """None if the answer holds no completion, or one that ended in an error."""
    try:
        choice = answer["choices"][0]
        message, usage = choice["message"], answer.get("usage")
        written = _count(usage, "completion_tokens")
        finish = str(
            choice.get("finish_reason") or ("length" if written >= cap else "stop")
        ).lower()
        if choice.get("error") or finish == "error":
            return None
        content = message.get("content") or ""
        parts = content if isinstance(content, list) else [content]
        texts = [text for part in parts if (text := _text(part)) is not None]
        if answer.get("error") and not any(texts):
            return None
        text = "".join(texts)
        # A parser that never met the end of the thinking may send it in both places.
        is_thought = finish in _CUT and any(message.get(field) == text for field in _REASONING)
        return Completion(
            text="" if is_thought else text,
            finish_reason="length" if finish in _CUT else finish,
            prompt_tokens=_prompt_tokens(usage),
            completion_tokens=written,
            thought_apart=len(texts) < len(parts)
            or any(message.get(field) for field in _REASONING)
            or bool(_count(usage, "completion_tokens_details", "reasoning_tokens")),
        )
    except (LookupError, TypeError, AttributeError, ValueError):
        return None


def failed_generation(answer: Any) -> Completion | None:
    """Some servers check a reply against the schema afterwards, and send a miss as an error."""
    error = answer.get("error") if isinstance(answer, dict) else None
    text = error.get("failed_generation") if isinstance(error, dict) else None
    return Completion(text=text) if isinstance(text, str) and "{" in text else None


def _text(part: Any) -> str | None:
    """None for a part that is not the answer, such as the model's thinking."""
    if isinstance(part, str):
        return part
    if part.get("type") not in _TEXT or part.get("thought"):
        return None
    text = part["text"] or ""
    return str(text["value"] if isinstance(text, dict) else text)


def _prompt_tokens(usage: Any) -> int:
    """Some servers leave the cached part of a prompt out of its count."""
    counted = _count(usage, "prompt_tokens")
    cached = _count(usage, "prompt_tokens_details", "cached_tokens")
    cached = max(cached, _count(usage, "cache_read_input_tokens"))
    return counted + cached if cached > counted else counted


def _count(value: Any, *path: str) -> int:
    """Zero where a server gives no count, or nonsense. A reply is not lost for that."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return int(value) if type(value) in (int, float) and 0 < value <= _MOST_TOKENS else 0
