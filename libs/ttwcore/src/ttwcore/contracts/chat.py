"""What is asked of a model, what comes back, and the trace that records both."""

from enum import StrEnum
from typing import Any, Literal

from pydantic import Field

from ttwcore.contracts.base import Contract

INSTINCT = "instinct"


class Profile(Contract):
    """A model's quirks, as data."""

    system_role: bool = True
    stop: tuple[str, ...] = ()
    reasoning_effort: Literal["low", "medium", "high"] | None = None
    reasoning_tokens: int = Field(default=0, ge=0, description="Added to every reply's cap.")
    context: int = Field(default=4096, ge=512)
    max_tokens: int = Field(default=120, ge=16, description="The cap on a market reply.")
    temperature: float = Field(default=0.7, ge=0, le=2)
    prompt: Literal["full", "terse"] = "full"


class Message(Contract):
    role: Literal["system", "user", "assistant"]
    content: str


class Question(Contract):
    """One request to a model."""

    messages: tuple[Message, ...]
    reply_schema: dict[str, Any] | None = None
    max_tokens: int
    seed: int = 0


class Completion(Contract):
    """A model's reply. `text` is empty when the server sent null content."""

    text: str
    finish_reason: str = "stop"
    prompt_tokens: int = 0
    completion_tokens: int = 0
    latency_ms: int = 0


class Outcome(StrEnum):
    VALID = "valid"
    REPAIRED = "repaired"
    FALLBACK = "fallback"
    INSTINCT = "instinct"


class Trace(Contract):
    """One decision or model call."""

    turn: int
    role: Literal["creature", "unit", "curator", "narrator"]
    actor: str
    engine: str
    model: str
    messages: tuple[Message, ...] = ()
    raw: str | None = None
    parsed: dict[str, Any] | None = None
    outcome: Outcome
    reason: str | None = None
    prompt_tokens: int = 0
    completion_tokens: int = 0
    latency_ms: int = 0
