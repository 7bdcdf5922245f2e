"""A server's dialect: which fields of a request it takes.

A dialect is a profile. `request_body` writes a request in it, and `step_down` gives the profile
to try after a refusal. Only the field that a refusal names counts, never its wording or its host.
"""

import re
from collections.abc import Iterator
from typing import Any

from ttwcore.contracts.chat import Message, Profile, Question
from ttwcore.engines._errors import ErrorReply

Changes = dict[str, Any]
"""New values for fields of a profile."""

_CAPS = ("max_tokens", "max_completion_tokens")
# A lower number in a refusal of the cap is the server's limit only if the words say so.
_LEAST_LIMIT = 256
_LEAST_CAP = 16
_NUMBER = re.compile(r"(?<![\w.-])\d{3,9}(?![\w-])")
_BOUND = re.compile(
    r"(?:[<>]=?|at (?:most|least)|(?:less|more|greater) than(?: or equal to)?|up to|exceeds?"
    r"|(?:m(?:ax|in)imum|limit)(?: value)?(?: of| is)?|between \d+ and|\[\d+,)"
    r"[\s:`'\"]*(\d{1,9})\b",
    re.IGNORECASE,
)
_STRUCTURE = {"type", "properties", "items", "required"}
_NEXT_FORMAT = {"json_schema": "json_object", "strict": "json_object", "json_object": "none"}
# How each part of a request is named. An underscore stands for any gap between words, or none.
_NAMES = {
    "seed": "seed",
    "temperature": "temperature",
    "stop": "stop|stop_sequences?",
    "reasoning_effort": "reasoning_effort|reasoning|thinking|think",
    "format": "response_format|json_schema|json_object|json_mode|structured_outputs?|strict"
    "|response_schema|schema|grammar|response_mime_type",
    "system": "system(?=.{0,40}role)|role.{0,60}system|system_(?:message|prompt|instruction)s?"
    "|developer_instructions?|roles must alternate",
    "cap": "max_(?:completion_|output_|new_)?tokens",
}


def request_body(model: str, profile: Profile, question: Question) -> dict[str, Any]:
    messages = list(question.messages)
    if not profile.system_role and len(messages) > 1 and messages[0].role == "system":
        folded = f"{messages[0].content}\n\n{messages[1].content}"
        messages[:2] = [Message(role="user", content=folded)]
    body: dict[str, Any] = {
        "model": model,
        "messages": [message.model_dump() for message in messages],
        profile.cap_field or "max_tokens": token_cap(profile, question),
        "temperature": profile.temperature,
        "seed": question.seed,
    }
    if question.reply_schema is not None and profile.response_format != "none":
        body["response_format"] = _format(profile, question.reply_schema)
    if profile.stop:
        body["stop"] = list(profile.stop)
    if profile.reasoning_effort:
        body["reasoning_effort"] = profile.reasoning_effort
    return {field: value for field, value in body.items() if field not in profile.omit}


def token_cap(profile: Profile, question: Question) -> int:
    """The answer's own cap, and as much room to think as the context and the budget leave."""
    room = profile.reasoning_tokens
    if room:
        spare = profile.context - prompt_estimate(question) - question.max_tokens
        allowed = room if question.allowance is None else question.allowance
        room = max(0, min(room, spare, allowed))
    cap = question.max_tokens + room
    return min(cap, profile.longest_reply or cap)


def prompt_estimate(question: Question) -> int:
    """Errs high for prose, at three bytes a token."""
    return sum(len(message.content.encode()) for message in question.messages) // 3


def _format(profile: Profile, schema: dict[str, Any]) -> dict[str, Any]:
    if profile.response_format == "json_object":
        return {"type": "json_object"}
    named: dict[str, Any] = {"name": "reply", "schema": _without(schema, profile.omit_keywords)}
    if profile.response_format == "strict":
        named["strict"] = True
    return {"type": "json_schema", "json_schema": named}


def _without(schema: dict[str, Any], keywords: tuple[str, ...]) -> dict[str, Any]:
    if not keywords:
        return schema
    kept = {key: value for key, value in schema.items() if key not in keywords}
    if "items" in kept:
        kept["items"] = _without(kept["items"], keywords)
    if "properties" in kept:
        fields = kept["properties"].items()
        kept["properties"] = {name: _without(field, keywords) for name, field in fields}
    return kept


def _keywords(schema: dict[str, Any]) -> Iterator[str]:
    yield from (key for key in schema if key not in _STRUCTURE)
    for inner in (*schema.get("properties", {}).values(), schema.get("items")):
        yield from _keywords(inner) if inner else ()


def changed(profile: Profile, changes: Changes) -> Profile:
    """What is left out stays left out, whichever of several calls learned it."""
    lists = {
        field: tuple(sorted({*getattr(profile, field), *changes.get(field, ())}))
        for field in ("omit", "omit_keywords")
    }
    return profile.model_copy(update=changes | lists)


def step_down(
    refusal: ErrorReply, sent: Profile, question: Question, pinned: Profile
) -> Iterator[Changes]:
    """The changes that might answer a refusal, with the likeliest first."""
    schema = question.reply_schema if sent.response_format != "none" else None
    has_schema = schema is not None and sent.response_format != "json_object"
    keywords = sorted(set(_keywords(_without(schema or {}, sent.omit_keywords)))) * has_schema
    names = _NAMES | {"format": "|".join([_NAMES["format"], *map(_spelled, keywords)])}
    said = f"{refusal.places} {refusal.words}"
    body = request_body("", sent, question)
    parts = [*_named(refusal.places, names), *_named(refusal.words, names)]
    for part in dict.fromkeys(parts or _named(refusal.rest, names)):
        if part == "cap":
            yield from _for_the_cap(refusal, sent, token_cap(sent, question), pinned)
        elif part == "system" and body["messages"][0]["role"] == "system":
            yield {"system_role": False}
        elif part == "format" and schema is not None:
            current = sent.response_format or "json_schema"
            is_free = pinned.response_format is None
            if is_free and current == "json_schema" and _find("strict", said):
                yield {"response_format": "strict"}
            if refused := [word for word in keywords if _find(_spelled(word), said)]:
                yield {"omit_keywords": refused}
            if is_free:
                yield {"response_format": _NEXT_FORMAT[current]}
        elif part in body:
            yield {"omit": [part]}


def _for_the_cap(
    refusal: ErrorReply, sent: Profile, cap: int, pinned: Profile
) -> Iterator[Changes]:
    """The cap is renamed or lowered, and never left out.

    A complaint about its size never renames it, since a server may ignore a name that is new to it.
    """
    words = re.sub(r"(?<=\d),(?=\d{3}\b)|(?:code|status|error)\W*\d{3}\b", "", refusal.words)
    bounds = [int(number) for number in _BOUND.findall(words)]
    numbers = [n for n in map(int, _NUMBER.findall(words)) if n >= _LEAST_LIMIT]
    if limits := [n for n in bounds or numbers if _LEAST_CAP <= n < cap and n != refusal.status]:
        yield {"longest_reply": max(limits)}
    if pinned.cap_field is None and not bounds:
        yield {"cap_field": _CAPS[sent.cap_field != _CAPS[1]]}


def _named(text: str, names: dict[str, str]) -> list[str]:
    """In the order of the text. The cap goes last, unless the text sets its two names apart."""
    text = re.sub(r"https?://\S+", " ", text)
    places = {part: found.start() for part in names if (found := _find(names[part], text))}
    if "cap" in places and not all(_find(name, text) for name in _CAPS):
        places["cap"] = len(text)
    return sorted(places, key=places.__getitem__)


def _spelled(keyword: str) -> str:
    """maxLength may come back as max_length."""
    return re.sub("[A-Z]", r"_\g<0>", keyword)


def _find(name: str, text: str) -> re.Match[str] | None:
    gaps = name.replace("_", "[ _.-]?")
    return re.search(rf"(?<![a-z])(?:{gaps})(?![a-z])", text, re.IGNORECASE)
