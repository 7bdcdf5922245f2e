"""A job's calls to its model, each with the trace that records it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from ttwcore.contracts.chat import INSTINCT, Completion, Message, Outcome, Profile, Question, Trace
from ttwcore.minds._traces import TraceBuilder

T = TypeVar("T")
Ask = Callable[[Question], Awaitable[Completion]]
ReplyReader = Callable[[str], tuple[T, bool]]
"""From a reply to what it says, and whether it needed repair."""
Reading = ReplyReader[T]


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
        read: ReplyReader[T],
        schema: dict[str, Any] | None = None,
    ) -> T:
        assert self.ask is not None
        question = Question(
            messages=messages, reply_schema=schema, max_tokens=max_tokens, seed=self.seed
        )
        traces, reply = self._builder(self.engine, self.model), None
        try:
            reply = await self.ask(question)
            value, repaired = read(reply.text)
        except CallFailed as failure:
            self.traces.append(traces.row(Outcome.FALLBACK, question, reply, reason=str(failure)))
            raise
        cut = reply.finish_reason == "length" and schema is None
        self.cut_short += cut
        row = traces.row(
            Outcome.REPAIRED if repaired else Outcome.VALID,
            question,
            reply,
            parsed=value if isinstance(value, dict) else {"text": value},
            reason=f"the reply reached its cap of {max_tokens} tokens" if cut else None,
        )
        self.traces.append(row)
        return value

    def by_rule(self, parsed: dict[str, Any]) -> None:
        self.traces.append(self._builder(INSTINCT, INSTINCT).row(Outcome.INSTINCT, parsed=parsed))

    def _builder(self, engine: str, model: str) -> TraceBuilder:
        return TraceBuilder(self.turn, self.role, self.actor, engine, model)
