"""An engine's share of the token budget. Calls in flight hold a part of it, so none overshoots."""

import contextlib
import math
from collections.abc import Iterator
from dataclasses import dataclass

from ttwcore.contracts.chat import Completion, Question

_USUAL_CHARS, _FEWEST_CHARS = 3.5, 2.5
"""In a token of a prompt."""


class BudgetSpent(Exception):
    pass


def _chars(question: Question) -> int:
    return sum(len(message.content) for message in question.messages)


def likely_tokens(question: Question) -> int:
    return round(_chars(question) / _USUAL_CHARS + question.max_tokens / 2)


def tokens_of(question: Question, completion: Completion) -> int:
    """Some servers count none, and are then charged the estimate."""
    return completion.prompt_tokens + completion.completion_tokens or likely_tokens(question)


@dataclass
class TokenShare:
    limit: float = math.inf
    slots: int = 1
    spent: int = 0
    held: int = 0

    @contextlib.contextmanager
    def holding(self, question: Question) -> Iterator[int | None]:
        """Gives how many tokens the call may spend on thinking, if there is a limit."""
        if self.limit == math.inf:
            yield None
            return
        free = int(self.limit) - self.spent - self.held
        needed = math.ceil(_chars(question) / _FEWEST_CHARS) + question.max_tokens
        if needed > free:
            raise BudgetSpent
        self.held += (part := max(needed, free // self.slots))
        try:
            yield part - needed
        finally:
            self.held -= part
