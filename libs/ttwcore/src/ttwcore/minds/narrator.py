"""The narrator's prompt, and the guard that keeps its words to the facts."""

import re
from dataclasses import dataclass
from typing import Any

from jinja2 import Template

from ttwcore.contracts.base import plain_line
from ttwcore.contracts.chat import Message, Question
from ttwcore.contracts.narration import HEADLINE_LIMIT, LINE_LIMIT, Dialogue, Narration
from ttwcore.minds.repair import ParsedObject

MAX_TOKENS = 90
MIN_WORDS = 3
_SUBJECTS = {
    "mossback": r"mossback|tortoises?",
    "pip": r"pip|squirrels?",
    "bramble": r"bramble|hedgehogs?",
    "fenn": r"fenn|fox(?:es)?",
    "oona": r"oona|owls?",
    "heron": r"heron|magistrate",
    "patron": r"patron",
    "firewood": r"firewood",
    "acorns": r"acorns?",
    "berries": r"berr(?:y|ies)",
    "mushrooms": r"mushrooms?",
    "honey": r"honey",
}
_SUBJECT = re.compile(
    "|".join(rf"\b(?P<{name}>{words})\b" for name, words in _SUBJECTS.items()), re.IGNORECASE
)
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


def _mentions(text: str) -> set[str]:
    subjects = {match.lastgroup or "" for match in _SUBJECT.finditer(text)}
    return subjects | {number.lower() for number in _NUMBER.findall(text)}


def _checked(text: object, limit: int, facts: set[str], what: str) -> str:
    if not isinstance(text, str) or len(text.split()) < MIN_WORDS:
        raise OffScript(f"the {what} was missing or too short")
    # A text that fills its limit was cut there, perhaps in the middle of a word or a number.
    line = plain_line(text, limit - 1 if len(text) == limit else limit)
    if _mentions(line) - facts:
        raise OffScript(f"the {what} named a creature, good or number that the events do not")
    return line


def retell(plain: Narration, reading: ParsedObject) -> Narration:
    """The ticker's narration in the model's words. A line that strays gives way by itself."""
    speaker = plain.dialogue.speaker if plain.dialogue else ""
    facts = _mentions(" ".join((*plain.ticker, speaker)))
    headline = _checked(reading.fields.get("headline"), HEADLINE_LIMIT, facts, "headline")
    if _mentions(plain.headline) and not _mentions(headline) & _mentions(plain.headline):
        raise OffScript("the headline was not about the turn's main news")
    dialogue, reason = plain.dialogue, None
    if dialogue:
        try:
            line = _checked(reading.fields.get("line"), LINE_LIMIT, facts, "line")
            if line == headline or line in plain.ticker:
                raise OffScript("the line only repeated the news")
            dialogue = Dialogue(speaker=speaker, line=line)
        except OffScript as error:
            reason = str(error)
    told = {"headline": headline, "dialogue": dialogue, "source": "model", "reason": reason}
    return plain.model_copy(update=told)
