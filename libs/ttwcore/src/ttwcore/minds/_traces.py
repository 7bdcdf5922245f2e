"""Builds the row that records a decision or a model call, for every kind of actor."""

from dataclasses import dataclass
from typing import Any, Literal

from ttwcore.contracts.chat import Completion, Outcome, Question, Trace

RAW_LIMIT = 4000


@dataclass(frozen=True)
class TraceBuilder:
    turn: int
    role: Literal["creature", "unit", "curator", "narrator", "patron"]
    actor: str
    engine: str
    model: str

    def row(
        self,
        outcome: Outcome,
        question: Question | None = None,
        completion: Completion | None = None,
        *,
        parsed: dict[str, Any] | None = None,
        reason: str | None = None,
    ) -> Trace:
        """There is no question when no model was asked, and no completion when none answered."""
        # On the board a reply is the work itself, so it is kept whole.
        limit = None if self.role in ("unit", "curator") else RAW_LIMIT
        return Trace(
            turn=self.turn,
            role=self.role,
            actor=self.actor,
            engine=self.engine,
            model=self.model,
            messages=question.messages if question else (),
            raw=completion.text[:limit] if completion else None,
            parsed=parsed,
            outcome=outcome,
            reason=reason,
            prompt_tokens=completion.prompt_tokens if completion else 0,
            completion_tokens=completion.completion_tokens if completion else 0,
            latency_ms=completion.latency_ms if completion else 0,
        )
