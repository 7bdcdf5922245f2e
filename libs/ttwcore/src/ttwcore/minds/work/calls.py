"""A job's calls to its model, each with the trace that records it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from ttwcore.contracts.chat import (
    INSTINCT,
    Completion,
    Message,
    Outcome,
    Profile,
    Question,
    Trace,
    plain_reason,
)
from ttwcore.minds._thinking import unfinished_thought
from ttwcore.minds._traces import TraceBuilder

T = TypeVar("T")
Ask = Callable[[Question], Awaitable[Completion]]
ReplyReader = Callable[[str], tuple[T, bool]]
"""From a reply to what it says, and whether it needed repair."""
Reading = ReplyReader[T]


class CallFailed(Exception):
    """A call gave nothing to work with. Once it leaves `Calls`, it holds no words of a server's."""


class UnfitReply(CallFailed):
    """The model answered, and may do better once it is told what was wrong."""


class CutOff(CallFailed):
    """A reply that had to be whole reached its token cap."""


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
    latest_profile: Callable[[], Profile] | None = None
    """The engine's profile with what it has learned since the job began."""
    allowance: int | None = None
    """The job's share of the run's token budget, which bounds the model's thinking."""

    async def call(
        self,
        messages: tuple[Message, ...],
        max_tokens: int,
        read: ReplyReader[T],
        schema: dict[str, Any] | None = None,
        *,
        whole: bool = False,
    ) -> T:
        assert self.ask is not None
        spent = sum(row.prompt_tokens + row.completion_tokens for row in self.traces)
        question = Question(
            messages=messages,
            reply_schema=schema,
            max_tokens=max_tokens,
            seed=self.seed,
            allowance=None if self.allowance is None else max(0, self.allowance - spent),
        )
        traces, reply = self._builder(self.engine, self.model), None
        try:
            reply = await self.ask(question)
            if reason := unfinished_thought(reply, question, self.profile):
                raise CallFailed(reason)
            if whole and reply.finish_reason == "length":
                raise CutOff("the model's reply was cut off")
            value, repaired = read(reply.text)
        except CallFailed as failure:
            reason = str(failure)
            if reply and reply.finish_reason == "length" and "token cap" not in reason:
                reason += f" at the token cap of {reply.cap or max_tokens}"
            self.traces.append(traces.row(Outcome.FALLBACK, question, reply, reason=reason))
            if isinstance(failure, UnfitReply | CutOff):
                raise type(failure)(reason) from failure
            raise CallFailed(plain_reason(reason)) from failure
        cut = reply.finish_reason == "length" and schema is None
        self.cut_short += cut
        row = traces.row(
            Outcome.REPAIRED if repaired else Outcome.VALID,
            question,
            reply,
            parsed=value if isinstance(value, dict) else {"text": value},
            reason=f"the reply reached its cap of {reply.cap or max_tokens} tokens"
            if cut
            else None,
        )
        self.traces.append(row)
        return value

    def take_up_what_was_learned(self) -> bool:
        """Whether the engine now leaves a prompt less room than the job had reckoned with."""
        before, self.profile = self.profile, (self.latest_profile or (lambda: self.profile))()
        return _prompt_room(self.profile) < _prompt_room(before)

    @property
    def prompt_room(self) -> int:
        """The tokens that a prompt and its answer may take together."""
        return _prompt_room(self.profile)

    def by_rule(self, parsed: dict[str, Any]) -> None:
        self.traces.append(self._builder(INSTINCT, INSTINCT).row(Outcome.INSTINCT, parsed=parsed))

    def _builder(self, engine: str, model: str) -> TraceBuilder:
        return TraceBuilder(self.turn, self.role, self.actor, engine, model)


def _prompt_room(profile: Profile) -> int:
    """Thinking may use all that a short prompt leaves, and a long one leaves it a third."""
    return profile.context - min(profile.reasoning_tokens, profile.context // 3)
