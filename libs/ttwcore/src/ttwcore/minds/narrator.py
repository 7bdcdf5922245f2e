"""The narrator's prompt, and the guard that keeps its words to the facts."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, get_args

from jinja2 import Template

from ttwcore.contracts.base import plain_line
from ttwcore.contracts.chat import Message, Question
from ttwcore.contracts.names import CREATURES, GOODS, HERON, PATRON
from ttwcore.contracts.narration import HEADLINE_LIMIT, LINE_LIMIT, Dialogue, Narration
from ttwcore.contracts.scenario import Portrait
from ttwcore.minds.repair import ParsedObject

MAX_TOKENS = 90
MIN_WORDS = 3
_EVER_PRESENT = {HERON: "Heron the magistrate", PATRON: "Patron"}
_OF_THE_WOOD = {good: good for good in GOODS} | {
    name: f"{name} the {species}"
    for name, species in zip(CREATURES, get_args(Portrait), strict=True)
}
_NUMBER = re.compile(
    r"\d+(?:[.,]\d+)*|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|"
    r"(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|"
    r"(?:dozen|hundred|million|billion)s?|thousands?(?! token wood))\b",
    re.IGNORECASE,
)


class OffScript(Exception):
    """The model's words cannot be shown. The message is ours, and quotes none of them."""


@dataclass(frozen=True)
class NarratorPrompt:
    rules: str
    news: Template

    def question(self, plain: Narration) -> Question:
        """Built from the ticker, which is built from public events alone."""
        fields: dict[str, Any] = {"headline": {"type": "string", "maxLength": HEADLINE_LIMIT}}
        if plain.dialogue:
            fields["line"] = {"type": "string", "maxLength": LINE_LIMIT}
        return Question(
            messages=(
                Message(role="system", content=self.rules),
                Message(role="user", content=self.news.render(plain=plain).strip()),
            ),
            reply_schema={
                "type": "object",
                "properties": fields,
                "required": list(fields),
                "additionalProperties": False,
            },
            max_tokens=MAX_TOKENS,
            seed=plain.turn,
        )


def _forms(noun: str) -> str:
    """A pattern for a noun in the singular and the plural."""
    stem = re.escape(re.sub("(?:ies|y|s)$", "", noun) if len(noun) > 3 else noun)
    return rf"{stem}(?:y|ies|e?s)?"


def _mentions(subjects: Mapping[str, str], text: str) -> set[str]:
    """The creatures, goods and numbers in a text. "Pip the squirrel" is also "the squirrel"."""
    found = {number.lower() for number in _NUMBER.findall(text)}
    for name, title in subjects.items():
        _, the, kind = title.lower().partition(" the ")
        nouns = "|".join(map(_forms, (name, kind) if the else (name,)))
        if re.search(rf"\b(?:{nouns})\b", text, re.IGNORECASE):
            found.add(name)
    return found


def _checked(text: object, limit: int, strays: Callable[[str], set[str]], what: str) -> str:
    if not isinstance(text, str) or len(text.split()) < MIN_WORDS:
        raise OffScript(f"the {what} was missing or too short")
    # A text that fills its limit was cut there, perhaps in the middle of a word or a number.
    line = plain_line(text, limit - 1 if len(text) == limit else limit)
    if strays(line):
        raise OffScript(f"the {what} named a creature, good or number that the events do not")
    return line


def retell(
    plain: Narration, reading: ParsedObject, subjects: Mapping[str, str] | None = None
) -> Narration:
    """The ticker's narration in the model's words. A line that strays gives way by itself."""
    speaker = plain.dialogue.speaker if plain.dialogue else ""
    mentions = partial(_mentions, {**_EVER_PRESENT, **(subjects or _OF_THE_WOOD)})
    facts = mentions(" ".join((*plain.ticker, speaker)))

    def strays(text: str) -> set[str]:
        return mentions(text) - facts

    headline = _checked(reading.fields.get("headline"), HEADLINE_LIMIT, strays, "headline")
    if mentions(plain.headline) and not mentions(headline) & mentions(plain.headline):
        raise OffScript("the headline was not about the turn's main news")
    dialogue, reason = plain.dialogue, None
    if dialogue:
        try:
            line = _checked(reading.fields.get("line"), LINE_LIMIT, strays, "line")
            if line == headline or line in plain.ticker:
                raise OffScript("the line only repeated the news")
            dialogue = Dialogue(speaker=speaker, line=line)
        except OffScript as error:
            reason = str(error)
    told = {"headline": headline, "dialogue": dialogue, "source": "model", "reason": reason}
    return plain.model_copy(update=told)
