"""A job's calls to its model, each with the trace that records it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from ttwcore.contracts.chat import INSTINCT, Completion, Message, Outcome, Profile, Question, Trace

T = TypeVar("T")
Ask = Callable[[Question], Awaitable[Completion]]
Reading = Callable[[str], tuple[T, bool]]
"""From a reply to what it says, and whether it needed repair."""


class CallFailed(Exception):
    """A call gave nothing to work with. The message is ours, never a server's."""


@dataclass
class Calls:
    role: Literal["unit", "curator"]
    actor: str
    turn: int
    engine: str
    model: str
    profile: Profile
    ask: Ask | None
    """Nothing, for the instinct engine."""
    seed: int = 0
    traces: list[Trace] = field(default_factory=list)
    cut_short: int = 0

    async def call(
        self,
        messages: tuple[Message, ...],
        max_tokens: int,
        read: Reading[T],
        schema: dict[str, Any] | None = None,
    ) -> T:
        assert self.ask is not None
        question = Question(
            messages=messages, reply_schema=schema, max_tokens=max_tokens, seed=self.seed
        )
        row: dict[str, Any] = {"messages": messages, "engine": self.engine, "model": self.model}
        try:
            reply = await self.ask(question)
            row |= reply.model_dump(exclude={"text", "finish_reason"}) | {"raw": reply.text}
            value, repaired = read(reply.text)
        except CallFailed as failure:
            self._record(Outcome.FALLBACK, reason=str(failure), **row)
            raise
        cut = reply.finish_reason == "length" and schema is None
        self.cut_short += cut
        self._record(
            Outcome.REPAIRED if repaired else Outcome.VALID,
            parsed=value if isinstance(value, dict) else {"text": value},
            reason=f"the reply reached its cap of {max_tokens} tokens" if cut else None,
            **row,
        )
        return value

    def by_rule(self, parsed: dict[str, Any]) -> None:
        self._record(Outcome.INSTINCT, parsed=parsed, engine=INSTINCT, model=INSTINCT)

    def _record(self, outcome: Outcome, **row: Any) -> None:
        who = {"turn": self.turn, "role": self.role, "actor": self.actor}
        self.traces.append(Trace(outcome=outcome, **who, **row))
