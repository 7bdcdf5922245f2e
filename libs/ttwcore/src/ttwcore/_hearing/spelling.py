"""Brings typed text to one plain spelling, and forgives small typos."""

import re
import unicodedata
from collections.abc import Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ttwcore.contracts.talk import TEXT_LIMIT

WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_MARKS = str.maketrans("\u2018\u2019`\u201c\u201d\u2013\u2014_", "'''\"\",, ")
_SHORTHAND = {
    **{
        word.replace("'", ""): word
        for word in re.findall(
            r"\S+",
            "i'm i'll i've i'd you're you'll you've you'd don't doesn't didn't won't can't isn't "
            "aren't wasn't weren't haven't hasn't wouldn't couldn't shouldn't ain't what's who's "
            "how's where's that's there's here's let's it'll they're he's she's",
        )
    },
    **dict(
        pair.split("=")
        for pair in re.findall(
            r"\S+",
            "u=you ya=you yu=you ur=your yer=your r=are y=why wat=what wut=what wot=what teh=the "
            "wats=what's sry=sorry soz=sorry srry=sorry pls=please plz=please thx=thanks luv=love "
            "ty=thanks abt=about bout=about cuz=because coz=because wil=will wen=when wud=would "
            "shud=should nvr=never da=the dat=that iz=is wuz=was ppl=people rly=really",
        )
    ),
}


def folded_text(text: str) -> str:
    """In lower case, with no accent or control character, and no longer than a line may be."""
    letters = unicodedata.normalize("NFKD", text[: 2 * TEXT_LIMIT].translate(_MARKS)).casefold()
    shown = (c for c in letters if c.isspace() or unicodedata.category(c)[0] not in "CM")
    return " ".join("".join(shown).split())[: 2 * TEXT_LIMIT]


def plain(text: str) -> str:
    """Folded, with shorthand such as "u" and "dont" written out."""
    return WORD.sub(lambda word: _SHORTHAND.get(word[0], word[0]), folded_text(text))


def nearest(word: str, known: Sequence[str]) -> str | None:
    """The known word that this is a typo of. Of two that are as near, the earlier one."""
    slips = 0 if len(word) < 4 else 1 if len(word) < 8 else 2
    alike = [one for one in known if one[:1] == word[:1]]
    found = process.extractOne(word, alike, scorer=OSA.distance, score_cutoff=slips)
    return found[0] if found else None
