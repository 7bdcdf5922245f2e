"""Finds out that a server's context is smaller than its profile says.

Some servers refuse a prompt that is too long. Others drop a part of it, and the only sign is that
`usage.prompt_tokens` is too low for what was sent.
"""

from ttwcore.contracts.chat import Message, Question
from ttwcore.engines._dialect import prompt_estimate

LEAST_CONTEXT = 512
# A server that cuts a prompt may count a few tokens more or fewer than its context.
SLACK = 8


def is_too_few(question: Question, counted: int) -> bool:
    """Every word takes a token at the least."""
    return counted < 0.9 * sum(len(message.content.split()) for message in question.messages)


def may_be_cut(question: Question, counted: int) -> bool:
    """The count is low for the prompt's length, or it is just the size that a context has.

    A tiny count is no evidence: it is that of a cached prompt, or of a server that does not count.
    """
    estimate = prompt_estimate(question)
    is_round = (counted + SLACK) % LEAST_CONTEXT <= 2 * SLACK and counted < estimate * 1.5
    is_low = counted < estimate * 0.55 or is_too_few(question, counted)
    return counted >= LEAST_CONTEXT - SLACK and (is_low or (is_round and counted > 1000))


def lengthened(question: Question) -> Question:
    """The same prompt with more words. A server that counts no more for it is cutting both."""
    *earlier, last = question.messages
    longer = Message(role=last.role, content=last.content + " and so on" * 50)
    return Question(messages=(*earlier, longer), max_tokens=16, allowance=0)


def after_refusal(question: Question, stated: int | None, believed: int) -> int:
    """The context to work with from now on."""
    if stated and LEAST_CONTEXT <= stated < believed:
        return stated
    # No smaller limit was named, so the text takes more tokens than was reckoned.
    asked = prompt_estimate(question) + question.max_tokens
    return min(believed, asked * 2 // 3) if asked >= 3 * LEAST_CONTEXT else believed
