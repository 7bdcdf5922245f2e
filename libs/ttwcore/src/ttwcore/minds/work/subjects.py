"""Which options each passage is about, even when only its surroundings name them."""

import re
from collections.abc import Sequence
from functools import cache

from ttwcore.contracts.board import Passage
from ttwcore.contracts.board_jobs import Candidate
from ttwcore.minds.work.kit import Lexicon
from ttwcore.minds.work.naming import Names

_WORD = re.compile(r"[a-z']+")
_LABEL = re.compile(r"(\*\*|__)[^\n]{1,80}\1:?|[^\n.!?]{1,40}")
NOTHING: frozenset[str] = frozenset()


def subjects(
    passages: Sequence[Passage], options: Sequence[Candidate], lexicon: Lexicon
) -> list[frozenset[str]]:
    corpus = "\n".join("\n".join((*passage.headings[-1:], passage.text)) for passage in passages)
    names = Names(options, corpus, lexicon)

    @cache
    def of_section(headings: tuple[str, ...], file: str) -> frozenset[str]:
        """The nearest heading that names an option decides, and failing that the file's name."""
        places = (*reversed(headings), file.replace("-", " ").title())
        return next((frozenset(found) for place in places if (found := names(place))), NOTHING)

    about: list[frozenset[str]] = []
    last: Passage | None = None
    label = lead = NOTHING
    for passage in passages:
        if last and (last.source, last.headings) != (passage.source, passage.headings):
            last, label, lead = None, NOTHING, NOTHING
        named = frozenset(names(passage.text))
        words = _WORD.findall(passage.text.lower())
        is_label = passage.form == "prose" and _LABEL.fullmatch(passage.text.strip()) is not None
        if is_label:
            label = named
        elif last and last.form == "item" and passage.form not in ("item", "code", "more"):
            label = NOTHING
        around = label or of_section(passage.headings, "" if passage.written else passage.source)
        leans_back = bool(words) and words[0] in lexicon.pronouns
        if passage.form in ("item", "row", "code") and lead:
            around = lead
        elif last and (passage.form == "more" or leans_back) and about[-1]:
            # After a comparison, "it" is still the section's own option.
            around = around if len(about[-1]) > 1 and len(around) == 1 else about[-1]

        if named and len(around) == 1 and (leans_back or _sets_against(words, named, lexicon)):
            about.append(named | around)
        elif named or lexicon.universal.intersection(words[:2]):
            about.append(named)
        else:
            about.append(around)
        if passage.form not in ("item", "row", "code"):
            introduces = passage.form == "head" or passage.text.rstrip("*_ ").endswith(":")
            lead = about[-1] if introduces or len(about[-1]) == 1 else NOTHING
        last = passage
    return about


def _sets_against(words: list[str], named: frozenset[str], lexicon: Lexicon) -> bool:
    """Whether a passage weighs the option that it names against an unnamed one: "unlike Vue"."""
    one_is_unnamed = len(named) == 1 or "it" in words or "its" in words
    return one_is_unnamed and not lexicon.comparing.isdisjoint(words)
