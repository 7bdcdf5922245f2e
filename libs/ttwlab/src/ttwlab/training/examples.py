"""Chat examples, and the JSON Lines file that holds them."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import orjson
from pydantic import ValidationError

from ttwcore.contracts.base import BadInput
from ttwcore.contracts.chat import Message, Profile, Question
from ttwcore.contracts.creature import CreatureView, Decision
from ttwcore.contracts.names import CREATURES
from ttwcore.engines.mind import market_prompt
from ttwcore.minds.decision import as_brief_reply, as_terse_reply
from ttwcore.minds.prompt import TERSE_RULES
from ttwcore.yamlfile import read_text

Chat = tuple[Message, ...]
Prompt = Literal["terse", "brief"]
MAX_BYTES = 256_000_000
LONGEST_CHAT = 4000


def as_chat(view: CreatureView, decision: Decision, prompt: Prompt = "terse") -> Chat:
    """The very messages that a worker sends, and the reply to learn."""
    reply = as_brief_reply if prompt == "brief" else as_terse_reply
    return answered(market_prompt().question(view, Profile(prompt=prompt)), **reply(view, decision))


def answered(question: Question, **reply: str) -> Chat:
    return (*question.messages, Message(role="assistant", content=orjson.dumps(reply).decode()))


def prompt_of(chat: Chat) -> Prompt:
    return "terse" if chat[0].content == TERSE_RULES else "brief"


def write(chats: Iterable[Chat], file: Path) -> None:
    rows = ({"messages": [message.model_dump() for message in chat]} for chat in chats)
    file.write_bytes(b"".join(orjson.dumps(row) + b"\n" for row in rows))


def read(file: Path) -> list[Chat]:
    chats = []
    for number, line in enumerate(read_text(file, MAX_BYTES).split("\n"), 1):
        try:
            if line.strip():
                chats.append(_chat(line))
        except BadInput as fault:
            raise BadInput(f"{file}:{number}: {fault}") from fault
    if not chats:
        raise BadInput(f"{file}: holds no examples; write one JSON object on each line")
    return chats


def _chat(line: str) -> Chat:
    try:
        said = orjson.loads(line)["messages"]
        chat = tuple(
            Message(role=one["role"].strip().lower(), content=one["content"]) for one in said
        )
    except orjson.JSONDecodeError as error:
        raise BadInput(f"is not JSON ({error.msg}); mend or remove the line") from error
    except (AttributeError, KeyError, TypeError, ValidationError) as error:
        raise BadInput('needs "messages": a list of {"role": ..., "content": ...}') from error
    roles = [message.role for message in chat if message.content.strip()]
    if roles != ["system", "user", "assistant"] or len(chat) != len(roles):
        raise BadInput("needs a system, a user and an assistant message, none of them empty")
    if chat[0].content not in (TERSE_RULES, *map(str.title, CREATURES)):
        raise BadInput(
            f"is not in a tuned trader's format, whose system text is {TERSE_RULES!r}, nor in a "
            "tuned mind's, whose system text is a creature's name"
        )
    if sum(len(message.content) for message in chat) > LONGEST_CHAT:
        raise BadInput(f"is longer than {LONGEST_CHAT} characters; shorten it")
    return chat
