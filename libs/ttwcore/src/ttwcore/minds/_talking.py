"""The two questions of talk: which response, and then in what words. And reading each reply."""

import json
import re
from dataclasses import dataclass, replace
from typing import Any

from jinja2 import Template

from ttwcore._speech import checker, claims, kinds, lexicon, marks
from ttwcore._speech.claims import Cast, Fact
from ttwcore.contracts.base import plain_line
from ttwcore.contracts.chat import Message, Question
from ttwcore.contracts.names import PATRON
from ttwcore.contracts.talk import TalkResponse
from ttwcore.contracts.talk_jobs import Speaker, TalkOption, TalkView
from ttwcore.minds._schema import schema_of
from ttwcore.minds.repair import read_answer

REPLY_ASKED = 140
_CHOICE_TOKENS, _REPLY_TOKENS = 24, 64
_READ_LIMIT = 4000
NOTHING, BESIDE_THE_POINT = "the reply held no line", "the line did not get its response across"
STALE = "the line had been heard twice already"

_ASSENT = re.compile(
    r"\b(?:yes|thank\w*|pleased?|kind|glad|agree\w*|very well|all right|alright|of course|forgive"
    r"|believe|trust|impress\w+|admit|true|silen\w+|quiet|frightened|scared|afraid|happy|appreciate)\b",
    re.IGNORECASE,
)
_AGREES = re.compile(r"\b(?:yes|thank\w*|agree\w*|accept\w*|deal|pleased|glad)\b", re.IGNORECASE)
_DISSENT = re.compile(r"\b(?:dare|refuse|nonsense|rubbish|doubt|go away|wrong|false)\b", re.I)
_HUSH = re.compile(r"\b(?:say|tell|breathe|speak|talk|saw|seen|word)\b", re.IGNORECASE)
_OWNS_UP = re.compile(r"(?:n't|not|never|no use|no) deny\w*", re.IGNORECASE)
_SHRUGS = re.compile(r"\b(?:nothing|no need|why|what)\b", re.IGNORECASE)


def _one_field(name: str, field: dict[str, Any]) -> dict[str, Any]:
    return schema_of(**{name: {"type": "string", **field}})


def messages_of(rendered: str) -> tuple[Message, ...]:
    rules, _, situation = rendered.strip().partition("\n---\n")
    return Message(role="system", content=rules), Message(role="user", content=situation)


def choosing(messages: tuple[Message, ...], view: TalkView) -> Question:
    schema = _one_field("response", {"enum": list(view.options)})
    return Question(
        messages=messages, reply_schema=schema, max_tokens=_CHOICE_TOKENS, seed=view.seed
    )


def saying(messages: tuple[Message, ...], speaker: Speaker) -> Question:
    schema = _one_field("say", {"maxLength": REPLY_ASKED})
    return Question(
        messages=messages, reply_schema=schema, max_tokens=_REPLY_TOKENS, seed=speaker.seed
    )


@dataclass(frozen=True)
class TalkPrompts:
    """In each template a line of three dashes ends the system text."""

    choosing: Template
    saying: Template

    def respond(self, view: TalkView) -> Question:
        """It holds the creature's secrets, and none of the Patron's words."""
        return choosing(messages_of(self.choosing.render(view=view, speaker=view.speaker)), view)

    def say(self, speaker: Speaker, option: TalkOption, text: str) -> Question:
        """It holds the Patron's words as a quotation, and no secret but the gist."""
        lately = [kinds.sentence(one, speaker.name) for one in speaker.lately.happenings]
        rendered = self.saying.render(
            speaker=speaker, option=option, lately=lately, quote=_quoted(text)
        )
        return saying(messages_of(rendered), speaker)


def _quoted(text: str) -> str:
    """As a JSON string, less the brackets that a chat template's own tokens are made of."""
    return json.dumps(text.translate(str.maketrans("<>[]|", "()()/")), ensure_ascii=False)


def _field(text: str, name: str) -> tuple[str | None, bool]:
    reading = read_answer(text, (name,), _READ_LIMIT)
    fields = {key.strip().lower(): one for key, one in reading.fields.items()} if reading else {}
    value = fields.get(name)
    return value if isinstance(value, str) else None, bool(reading and reading.repaired)


def read_response(view: TalkView, text: str) -> tuple[TalkResponse | None, bool]:
    """A legal response or none, and whether the reply needed repair."""
    word, repaired = _field(text, "response")
    return next(
        (one for one in view.options if one == (word or "").strip().lower()), None
    ), repaired


def read_line(text: str) -> tuple[str, bool]:
    """A line that ran into its limit keeps its whole sentences."""
    line, repaired = _field(text, "say")
    if line and len(line) >= REPLY_ASKED:
        line = re.sub(r"(?<=[.!?]) [^.!?]*$", "", line[:REPLY_ASKED])
    return plain_line(line or "", REPLY_ASKED), repaired


def fault(line: str, speaker: Speaker, option: TalkOption, question: Question) -> str | None:
    """Why the line cannot be shown as the creature's reply."""
    if len(checker.words(line)) < 2:
        return NOTHING
    prompt = "\n".join(message.content for message in question.messages)
    # News is meant to be repeated.
    prompt = prompt.replace(option.gist, "") if option.informs else prompt
    if checker.echoes(line, prompt, question.messages[0].content):
        return checker.ECHO
    cast, happenings = Cast.of(speaker.subjects, speaker.name), speaker.lately.happenings
    facts = [*claims.facts_of(happenings), *_granted(speaker, option.gist, cast)]
    allowed = f"{option.gist} {kinds.words_of(happenings, speaker.name)}"
    if found := checker.fault(line, cast, facts, allowed):
        return found
    if not _gets_across(line, option):
        return BESIDE_THE_POINT
    return STALE if marks.times(speaker.lately.said, line) >= marks.MOST_TIMES else None


def _granted(speaker: Speaker, gist: str, cast: Cast) -> list[Fact]:
    """What the gist itself says, and what is always so of the speaker."""
    facts = [Fact(one, speaker.name, good=speaker.makes) for one in ("make", "sell")]
    gist = re.sub(r"\bYou\b", "I", gist)
    for clause in claims.clauses(gist, cast):
        facts += (replace(claim, numbers=clause.numbers) for claim in clause.claims)
        facts.append(
            Fact("says", speaker.name, PATRON, min(clause.goods, default=None), clause.numbers)
        )
    return facts


def _gets_across(line: str, option: TalkOption) -> bool:
    """News is kept whole, and a yes or a no is plain. Any other gist must not pass for a yes."""
    if option.informs:
        return checker.conveys(line, option.gist)
    if option.assents is None:
        return not (option.gist and _AGREES.search(line))
    if "nothing" in option.gist:
        return bool(_SHRUGS.search(line)) and True not in _leaning(line)
    is_a_threat = "afraid" in option.gist or "silent" in option.gist
    return _leaning(_OWNS_UP.sub(" admit", line), is_a_threat) == {option.assents}


def _leaning(line: str, is_a_threat: bool = False) -> set[bool]:
    """True for each sentence that gives way, and False for each that holds out."""
    found = set()
    for sentence in re.split(r"(?<=[.!?]) |\bbut\b", line):
        if lexicon.NEGATION.search(sentence):
            # Under threat, "I will not tell" gives way.
            found.add(is_a_threat and bool(_HUSH.search(sentence)))
        elif _DISSENT.search(sentence):
            found.add(False)
        elif _ASSENT.search(sentence):
            found.add(True)
    return found
