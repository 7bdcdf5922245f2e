"""Finds out that a server's context is smaller than its profile says.

Some servers refuse a prompt that is too long. Others drop a part of it, and the only sign is that
`usage.prompt_tokens` is too low for what was sent.
"""

from collections.abc import Awaitable, Callable

from ttwcore.contracts.chat import Message, Question
from ttwcore.engines._dialect import prompt_estimate
from ttwcore.engines._errors import EngineError

LEAST_CONTEXT = 512
# A server that cuts a prompt may count a few tokens more or fewer than its context.
SLACK = 8
_MORE_WORDS = " and so on" * 50
_THEIR_TOKENS = range(50, 300)


async def was_cut(
    question: Question, counted: int, count: Callable[[Question], Awaitable[int]]
) -> bool:
    """Where the count is suspect, it asks the server to `count` the prompt with more words."""
    if not _may_be_cut(question, counted):
        return False
    try:
        longer = await count(_probe(question, _MORE_WORDS))
        if longer < LEAST_CONTEXT - SLACK:
            return False
        # The first count may have held the model's thinking, or depended on the reply's cap.
        same = counted if abs(longer - counted) <= SLACK else await count(_probe(question))
        if abs(longer - same) > SLACK:
            # A server that drops whole blocks still counts more for more words.
            return longer - same in _THEIR_TOKENS and same < 0.6 * _words(question)
        hello = question.model_copy(update={"messages": (Message(role="user", content="Hello."),)})
        is_constant = abs(await count(_probe(hello)) - longer) <= SLACK
        return not is_constant
    except EngineError:
        return counted < 0.9 * _words(question)


def _words(question: Question) -> int:
    """Every word takes a token at the least."""
    return sum(len(message.content.split()) for message in question.messages)


def _may_be_cut(question: Question, counted: int) -> bool:
    """The count is low for the prompt's length, or it is just the size that a context has.

    A tiny count is no evidence: it is that of a cached prompt, or of a server that does not count.
    """
    estimate = prompt_estimate(question)
    is_round = (counted + SLACK) % LEAST_CONTEXT <= 2 * SLACK and counted < estimate * 1.5
    is_low = counted < estimate * 0.55 or counted < 0.9 * _words(question)
    return counted >= LEAST_CONTEXT - SLACK and (is_low or (is_round and counted > 1000))


def _probe(question: Question, more: str = "") -> Question:
    *earlier, last = question.messages
    longer = Message(role=last.role, content=last.content + more)
    return Question(messages=(*earlier, longer), max_tokens=16, allowance=0)


def after_refusal(question: Question, stated: int | None, believed: int) -> int:
    """The context to work with from now on."""
    if stated and LEAST_CONTEXT <= stated < believed:
        return stated
    # No smaller limit was named, so the text takes more tokens than was reckoned.
    asked = prompt_estimate(question) + question.max_tokens
    return min(believed, asked * 2 // 3) if asked >= 3 * LEAST_CONTEXT else believed
