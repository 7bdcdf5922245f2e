"""Tells a model's thinking from its answer.

A thinking model writes out its reasoning first. A server may send that apart, or leave it in the
reply between tags, or with the closing tag alone, when the chat template wrote the opening one.
In that last form, thinking that was cut off has no tag at all, and only its manner shows it.
"""

import json
import re

from ttwcore.contracts.chat import Completion, Profile, Question

_TAGS = "think|thinking|thought|reasoning|seed:think"
OPENS = re.compile(
    rf"<(?:{_TAGS})>|\[THINK\]|<\|channel\|>analysis|\u25c1think\u25b7"
    r"|<\|(?:begin_of_thought|START_THINKING)\|>"
)
CLOSES = re.compile(
    rf"</(?:{_TAGS})>|\[/THINK\]|<\|channel\|>final<\|message\|>|\u25c1/think\u25b7"
    r"|<\|(?:end_of_thought|END_THINKING)\|>"
)
_MUSES = re.compile(
    r"(?:ok(?:ay)?|alright|hm+|so|well|right)\b[,.] (?!here)|(?:first, )?(?:let me"
    r"|let's (?:see|think)|i need to|i should|we need to|we are asked|(?:a )?first draft"
    r"|the user (?:wants|asks|asked|needs|said|is asking|has asked)"
    r"|thinking(?=\W*(?:[:.\n]|process)))\b",
    re.IGNORECASE,
)
_DOUBTS = re.compile(
    r"(?:^|[.!?}] )\W*(?:(?:but |no, )?wait[,.:]|hm+\b|actually,|on second thought|scratch that"
    r"|let me (?:re)?(?:think|consider|check|try|write|do))",
    re.IGNORECASE | re.MULTILINE,
)
_TAKES_BACK = re.compile(
    r"\b(?:wait|no|not|hm+|but|actually|instead|however|maybe|perhaps|wrong|let me|let's|rather"
    r"|reconsider|rethink|scratch|better|draft|second thought|or)\b|n't|\?",
    re.IGNORECASE,
)
# All that may stand before an answer's object.
_INTRODUCES = re.compile(
    r"(?:(?:\w+[,.!] )?here(?:'s| is)[^\n.{]{0,60}|\W*(?:\w+ )?(?:answer|decision|reply|json)\W*)?"
    r"\s*(?:`{3}\w*)?",
    re.IGNORECASE,
)


def after_thinking(text: str) -> str:
    """What follows the thinking, which is nothing while the thinking has not ended."""
    opener, closer = OPENS.search(text), CLOSES.search(text)
    if opener and not text[: opener.start()].strip():
        return text[closer.end() :].strip() if closer else ""
    return text[closer.end() :].strip() if closer and not opener else text


def shows_thinking(completion: Completion) -> bool:
    return completion.thought_apart or after_thinking(completion.text) != completion.text


def ended_in_thought(completion: Completion, question: Question, profile: Profile) -> bool:
    """Whether the reply reached its cap before its answer began, so that none of it may be used."""
    if completion.finish_reason != "length":
        return False
    text = completion.text.strip()
    answer = after_thinking(text)
    if not answer or completion.in_thought:
        return True
    if answer != text:
        return bool(OPENS.search(CLOSES.split(answer)[-1]))
    if not profile.max_reasoning_tokens:
        return False
    if question.reply_schema is not None:
        return not _is_an_answer(completion.text)
    return bool(_MUSES.match(text) or _DOUBTS.search(text))


def unfinished_thought(completion: Completion, question: Question, profile: Profile) -> str | None:
    """The reason to give if the reply ended in thought."""
    if not ended_in_thought(completion, question, profile):
        return None
    cap = completion.cap or question.max_tokens + profile.reasoning_tokens
    return f"the reply reached the token cap of {cap} before the model had finished thinking"


def _is_an_answer(text: str) -> bool:
    """An object that is only cut or padded at its end, and not a draft among musings."""
    before, brace, _ = text.partition("{")
    if not brace:
        return False
    try:
        after = text[json.JSONDecoder().raw_decode(text, len(before))[1] :]
    except (ValueError, RecursionError):
        after = text.partition("}")[2]
    if len(after) >= 8 and not after.strip("` \t\r\n") and not _MUSES.match(before.strip()):
        return True
    if not _INTRODUCES.fullmatch(before.strip()):
        return False
    # A model that is stuck may write its one object again and again.
    own = text[len(before) : len(text) - len(after)]
    rest = after.replace(own, "").strip()
    return own.startswith(rest) or not ("{" in rest or _TAKES_BACK.search(rest))
