"""Asks for one file until it is whole and parses, or fails with the cause."""

from functools import partial

from ttwcore.contracts.chat import Message
from ttwcore.documents import tokens
from ttwcore.minds.work import replies
from ttwcore.minds.work.calls import CallFailed, Calls, CutOff, UnfitReply

ASKS = 3
LONGEST_FILE = 16_384
TEMPLATE_TOKENS = 40


async def ask_for_file(
    calls: Calls, messages: tuple[Message, ...], cap: int, path: str | None, again: str
) -> str:
    """`again` tells the model of a `{fault}`. With no `path`, any whole text will do."""
    read = partial(replies.read_file, path=path) if path else replies.read_text
    asked, unfit = messages, 0
    while True:
        try:
            return await calls.call(asked, min(cap, _room(calls, asked)), read, whole=True)
        except CutOff as cut:
            if cap >= (most := min(_room(calls, asked), LONGEST_FILE)):
                raise CallFailed(
                    f"{path or 'the build'} is not whole: {cut}; "
                    "ask for shorter files, or give the model a larger context"
                ) from cut
            cap = most
        except UnfitReply as fault:
            if (unfit := unfit + 1) == ASKS:
                raise CallFailed(f"{fault}; the unit was asked {ASKS} times") from fault
            asked = _told(calls, messages, again.format(fault=fault, artifact=path))


def _room(calls: Calls, messages: tuple[Message, ...]) -> int:
    used = sum(tokens(message.content) for message in messages)
    return max(1, calls.prompt_room - used - TEMPLATE_TOKENS)


def _told(calls: Calls, messages: tuple[Message, ...], complaint: str) -> tuple[Message, ...]:
    """With the last reply, if that leaves room to write it again."""
    last = Message(role="assistant", content=replies.read_text(calls.traces[-1].raw or "")[0])
    whole = (*messages, last, Message(role="user", content=complaint))
    if _room(calls, whole) > 2 * tokens(last.content):
        return whole
    return *messages[:-1], Message(role="user", content=f"{messages[-1].content}\n{complaint}")
