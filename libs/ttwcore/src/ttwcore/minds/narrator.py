"""The narrator's prompt, and the guard that keeps its words to the facts."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, get_args

from jinja2 import Template

from ttwcore._speech import checker, claims, headlines, lexicon
from ttwcore._speech.claims import Cast
from ttwcore._speech.happenings import happenings_in
from ttwcore.contracts.base import plain_line
from ttwcore.contracts.chat import Message, Question
from ttwcore.contracts.names import CREATURES, GOODS, HERON, PATRON
from ttwcore.contracts.narration import HEADLINE_LIMIT, LINE_LIMIT, Dialogue, Narration
from ttwcore.contracts.scenario import Portrait
from ttwcore.minds._schema import schema_of
from ttwcore.minds.repair import ParsedObject

MAX_TOKENS = 90
MIN_WORDS = 3
# Of the last six headlines, so many untrue ones give the next turn to the ticker.
RECORD, _TOO_MANY = 6, 3
_STRAYED = "named a creature, good or number that the events do not"
_UNTRUE = "did not say who did what as the events do"
_EVER_PRESENT = {HERON: "Heron the magistrate", PATRON: "Patron"}
_OF_THE_WOOD = {good: good for good in GOODS} | {
    name: f"{name} the {species}"
    for name, species in zip(CREATURES, get_args(Portrait), strict=True)
}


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
            reply_schema=schema_of(**fields),
            max_tokens=MAX_TOKENS,
            seed=plain.turn,
        )


def _mentions(subjects: Mapping[str, str], text: str) -> set[str]:
    """The creatures, goods and numbers in a text. "Pip the squirrel" is also "the squirrel"."""
    found = {number.lower() for number in lexicon.NUMBER.findall(text)}
    for name, title in subjects.items():
        _, the, kind = title.lower().partition(" the ")
        nouns = "|".join(map(claims.forms, (name, kind) if the else (name,)))
        if re.search(rf"\b(?:{nouns})\b", text, re.IGNORECASE):
            found.add(name)
    return found


def _checked(text: object, limit: int, strays: Callable[[str], set[str]], what: str) -> str:
    if not isinstance(text, str) or len(text.split()) < MIN_WORDS:
        raise OffScript(f"the {what} was missing or too short")
    # A text that fills its limit was cut there, perhaps in the middle of a word or a number.
    line = plain_line(text, limit - 1 if len(text) == limit else limit)
    if strays(line):
        raise OffScript(f"the {what} {_STRAYED}")
    return line


def is_losing(told: Sequence[Narration]) -> bool:
    """Whether a run's latest narration shows that its model does worse than the ticker."""
    untrue = (f"the headline {_STRAYED}", f"the headline {_UNTRUE}")
    return sum(one.reason in untrue for one in told[-RECORD:]) >= _TOO_MANY


def retell(
    plain: Narration,
    reading: ParsedObject,
    subjects: Mapping[str, str] | None = None,
    events: Iterable[Mapping[str, Any]] | None = None,
) -> Narration:
    """The ticker's narration in the model's words. A line that strays gives way by itself.

    `events` must bear out all of the headline. With none, it must not contradict the ticker.
    """
    speaker = plain.dialogue.speaker if plain.dialogue else ""
    mentions = partial(_mentions, {**_EVER_PRESENT, **(subjects or _OF_THE_WOOD)})
    facts = mentions(" ".join((*plain.ticker, speaker)))

    def strays(text: str) -> set[str]:
        return mentions(text) - facts

    headline = _checked(reading.fields.get("headline"), HEADLINE_LIMIT, strays, "headline")
    if mentions(plain.headline) and not mentions(headline) & mentions(plain.headline):
        raise OffScript("the headline was not about the turn's main news")
    cast = Cast.of(subjects or _OF_THE_WOOD)
    if events is None:
        truth = headlines.facts_in(plain.ticker, cast)
        is_true = not headlines.contradicts(headline, cast, truth)
    else:
        truth = claims.facts_of(one for event in events for one in happenings_in(event))
        is_true = headlines.is_borne_out(headline, plain.ticker, cast, truth)
    if not is_true:
        raise OffScript(f"the headline {_UNTRUE}")
    dialogue, reason = plain.dialogue, None
    if dialogue:
        try:
            line = _checked(reading.fields.get("line"), LINE_LIMIT, strays, "line")
            if line == headline or line in plain.ticker:
                raise OffScript("the line only repeated the news")
            speaking = Cast.of(subjects or _OF_THE_WOOD, speaker)
            if checker.echoes(line) or checker.fault(line, speaking, truth, " ".join(plain.ticker)):
                raise OffScript(f"the line {_UNTRUE}")
            dialogue = Dialogue(speaker=speaker, line=line)
        except OffScript as error:
            reason = str(error)
    told = {"headline": headline, "dialogue": dialogue, "source": "model", "reason": reason}
    return plain.model_copy(update=told)
