"""Decides whether a creature's line may be shown. What it cannot verify, it does not pass."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from ttwcore._speech import claims, lexicon
from ttwcore._speech.claims import Cast, Fact
from ttwcore.contracts.names import PATRON

ECHO = "the line echoed its prompt"
UNKNOWABLE = "the line named what its speaker cannot know or must not tell"
UNTRUE = "the line did not agree with the facts"
BORROWED = "the line was not in its speaker's own voice"

_SHORTEST_ECHO, _A_PHRASE = 3, 5
_OF_A_PROMPT = re.compile(
    r"[{}<>|\[\]]|\b(?:json|prompt|instructions?|assistant|language model|ai|user|system"
    r"|in character|aloud|says about|own words|sentence|the line|narrator)\b",
    re.IGNORECASE,
)
_SECRET = re.compile(
    r"\b(?:inform(?:ant|er|ing)|spy\w*|swindl\w+|vendetta|revenge|copy\w*|agendas?|errands?|omens?"
    r"|secret\w*|aims?|creditors?|stockpil\w+|shelter\w*|guard\w*|undercut\w*|deeds|false tips?"
    r"|legends?|(?:my|this) tip is|run (?:off|away)|vanish\w*|disappear\w*|made up"
    r"|I(?:'m|'ll| am| shall| will| must)? (?:\w+ )?(?:lie|lying|cheat|flee|run|broke)(?:ing)?)\b",
    re.IGNORECASE,
)
_CAPITALISED = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
# Words that say how the speaker feels, and claim no deed.
_FEELINGS = re.compile(
    r"\b(?:thank|trust|like|love|hate|resent|doubt|believ|fear|forg[ei]|remember|wary|sorry|glad"
    r"|pleas|hope|wish|friend|afraid|proud|happy|angry|dare|impress|frighten|scare|appreciat"
    r"|understand|care|sure|pity|worr|suspic|grateful|delight|shock|surpris|wonder|sad)",
    re.IGNORECASE,
)
_BLUSTER = re.compile(r"(?:will|shall) (?:be sorry|regret (?:it|this|that))\W*$", re.IGNORECASE)
_RICHES = re.compile(r"\b(?:debts?|pebbles?|money|purse|fortune|yours|gift)\b", re.IGNORECASE)


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower().replace("'", "").replace("\u2019", ""))


def echoes(line: str, prompt: str = "", instructions: str = "") -> bool:
    """It is mostly a passage of the prompt, or has a phrase of its instructions or of any."""
    said = words(line)

    def shared(text: str) -> int:
        return SequenceMatcher(None, said, words(text), autojunk=False).find_longest_match().size

    is_copied = shared(prompt) >= max(_SHORTEST_ECHO, len(said) * 3 / 4)
    return is_copied or shared(instructions) >= _A_PHRASE or bool(_OF_A_PROMPT.search(line))


def fault(line: str, cast: Cast, facts: Sequence[Fact], allowed: str = "") -> str | None:
    """`allowed` is text that the line may draw on: its happenings, and what it chose to reveal."""
    known = set(words(allowed))
    strangers = (one for one in _CAPITALISED.findall(line) if not cast.named(one))
    if any(not set(words(one)) <= known for one in (*_SECRET.findall(line), *strangers)):
        return UNKNOWABLE
    if cast.speaker and re.search(rf"\b{re.escape(cast.speaker)}\b", _less_a_greeting(line), re.I):
        return BORROWED
    for clause in claims.clauses(line, cast):
        if claims.is_false(clause, facts, cast.speaker) or not _is_readable(clause, cast, known):
            return UNTRUE
    return None


def _less_a_greeting(line: str) -> str:
    return re.sub(r"\b(?:I am|I'm|name is) [\w-]+", "", line, flags=re.IGNORECASE)


def _is_readable(clause: claims.Clause, cast: Cast, known: set[str]) -> bool:
    """In unknown words a clause may say anything, so it may not settle money or tell of others."""
    if clause.claims or clause.denials or set(words(clause.text)) <= known:
        return True
    if not {one.lower() for one in _RICHES.findall(clause.text)} <= known:
        return False
    others = clause.parties - {cast.speaker, PATRON}
    is_idle = len(words(clause.text)) <= 2 or bool(_BLUSTER.search(clause.text))
    return not others or is_idle or _is_a_feeling(clause, cast)


def _is_a_feeling(clause: claims.Clause, cast: Cast) -> bool:
    """Of the speaker's, so no third party may stand before the word for it."""
    feeling = _FEELINGS.search(clause.text)
    before = cast.named(clause.text[: feeling.start()]) if feeling else []
    return bool(feeling) and {name for name, _ in before} <= {cast.speaker, PATRON, *cast.goods}


def confesses(line: str, cast: Cast) -> bool:
    """It says something of the speaker that is neither a deed that can be checked nor a feeling."""
    return any(
        cast.speaker in clause.parties
        and not (clause.claims or clause.denials or clause.goods or _is_a_feeling(clause, cast))
        for clause in claims.clauses(line, cast)
    )


def names_news(line: str, cast: Cast, facts: Sequence[Fact]) -> bool:
    return any(claims.is_about(clause, facts) for clause in claims.clauses(line, cast))


def is_recited(line: str, lines: Iterable[str]) -> bool:
    """It is one of these authored lines, with any words in its blanks."""
    return any(_with_blanks(one).fullmatch(line) for one in lines)


@lru_cache(4096)
def _with_blanks(authored: str) -> re.Pattern[str]:
    """The wood has more lines than `re` remembers, so it would compile them all each time."""
    return re.compile(r"[\w' -]+".join(map(re.escape, re.split(r"\{\w+\}", authored))), re.I)


def conveys(line: str, gist: str) -> bool:
    """Every sentence of the gist is there with its telling words, and denied only if it was."""
    sentences = re.split(r"(?<=[.!?]) ", line)
    for needed in re.split(r"(?<=[.!?]) ", gist):
        telling = {word for word in words(needed) if len(word) > 3 or word.isdigit()}
        is_denied = bool(lexicon.NEGATION.search(needed))
        if not any(
            telling <= set(words(one)) and bool(lexicon.NEGATION.search(one)) == is_denied
            for one in sentences
        ):
            return False
    return True
