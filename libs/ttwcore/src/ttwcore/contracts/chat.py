"""What is asked of a model, what comes back, and the trace that records both."""

import re
from enum import StrEnum
from operator import not_
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from ttwcore.contracts.base import Contract

INSTINCT = "instinct"
CAUSE = "; cause: "
"""In a reason, what follows this is the server's own account, and is meant for the operator."""
HOW_TO_RAISE = (
    "raise it on the server, with OLLAMA_CONTEXT_LENGTH, llama.cpp's -c or vLLM's --max-model-len"
)


def plain_reason(reason: str) -> str:
    """The part of a reason that a player is shown, which holds no words of a server's."""
    return reason.partition(CAUSE)[0]


def discreet_reason(reason: str) -> str:
    """`plain_reason`, less the token cap, which can follow the length of a secret prompt."""
    return re.sub(r"(?<=token cap) of \d+", "", plain_reason(reason))


class Profile(Contract):
    """The quirks of a model and its server, as data. An engine learns most of them by itself."""

    system_role: bool = True
    stop: tuple[str, ...] = ()
    reasoning_effort: str | None = Field(default=None, pattern=r"^[\w.-]{1,32}$")
    reasoning_tokens: int = Field(default=0, ge=0, description="Added to every reply's cap.")
    context: int = Field(default=4096, ge=512)
    max_tokens: int = Field(default=120, ge=16, description="The cap on a market reply.")
    temperature: float = Field(default=0.7, ge=0, le=2)
    prompt: Literal["full", "terse", "brief"] = "full"
    taught: tuple[str, ...] | None = Field(
        default=None,
        description="The choices that it makes. Instinct makes the rest. Unset: those of the first "
        "rules with the terse prompt, and otherwise all of them.",
    )
    max_reasoning_tokens: int = Field(
        default=16384, ge=0, description="How far reasoning_tokens may grow. 0: it does not think."
    )
    longest_reply: int | None = Field(default=None, ge=16, description="The server's highest cap.")
    cap_field: Literal["max_tokens", "max_completion_tokens"] | None = None
    response_format: Literal["json_schema", "strict", "json_object", "none"] | None = None
    omit: tuple[Literal["temperature", "seed", "stop", "reasoning_effort"], ...] = ()
    omit_keywords: tuple[str, ...] = Field(default=(), description="Left out of every schema.")
    add_v1: bool = Field(default=False, description="The URL lacks the /v1 that the server needs.")


class Message(Contract):
    role: Literal["system", "user", "assistant"]
    content: str


class Question(Contract):
    """One request to a model."""

    messages: tuple[Message, ...]
    reply_schema: dict[str, Any] | None = None
    max_tokens: int
    seed: int = 0
    allowance: int | None = None
    """How many tokens of its run's budget the model may spend on thinking, if there is a budget."""


class Completion(Contract):
    """A model's reply. `text` is empty when the server sent null content."""

    text: str
    finish_reason: str = "stop"
    prompt_tokens: int = 0
    completion_tokens: int = 0
    latency_ms: int = 0
    cap: int = 0
    """The token cap that was sent, with any room to think."""
    thought_apart: bool = False
    """The model thought, and the server kept that out of `text`."""
    in_thought: bool = False
    """What is known of the model shows that `text` is thinking that never ended."""


class Outcome(StrEnum):
    VALID = "valid"
    REPAIRED = "repaired"
    FALLBACK = "fallback"
    INSTINCT = "instinct"


def counted(reported: int) -> int:
    """A count that somebody else reported, brought within what any store can add up."""
    return max(0, min(reported, 2**31))


Count = Annotated[int, AfterValidator(counted)]


class Trace(Contract):
    """One decision or model call."""

    turn: int
    role: Literal["creature", "unit", "curator", "narrator", "patron"]
    actor: str
    engine: str
    model: str
    messages: tuple[Message, ...] = ()
    raw: str | None = None
    parsed: dict[str, Any] | None = None
    outcome: Outcome
    reason: str | None = None
    prompt_tokens: Count = 0
    completion_tokens: Count = 0
    latency_ms: Count = 0
    with_instinct: bool = Field(
        default=False,
        exclude_if=not_,
        description="Instinct made the choices that the model was not taught.",
    )
    stood_in: bool = Field(
        default=False, exclude_if=not_, description="An authored line replaced the model's."
    )
    step: Literal["respond", "say"] | None = Field(
        default=None, exclude_if=not_, description="Set in a row about talk, and not a decision."
    )
