"""Which options each passage is about, even when only its surroundings name them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from ttwcore.contracts.board import Passage
from ttwcore.contracts.board_jobs import Candidate
from ttwcore.minds.work._curating.labels import NOTHING, Labels
from ttwcore.minds.work._curating.layout import UNLISTED, Layout, is_a_label
from ttwcore.minds.work._curating.meaning import Encoder
from ttwcore.minds.work._curating.outline import Outline
from ttwcore.minds.work._curating.prose import bare, sentences, without_addresses
from ttwcore.minds.work.kit import Lexicon
from ttwcore.minds.work.naming import Names

__all__ = ["NOTHING", "subjects"]

_WORD = re.compile(r"[a-z']+")
OPENING_WORDS = 4


def subjects(
    passages: Sequence[Passage],
    options: Sequence[Candidate],
    lexicon: Lexicon,
    *,
    chosen: str | None = None,
    encoder: Encoder | None = None,
) -> list[frozenset[str]]:
    """With `chosen`, a passage may also be about `UNLISTED`, an option that only the text has."""
    corpus = "\n".join("\n".join((*passage.headings[-1:], passage.text)) for passage in passages)
    names = Names(options, without_addresses(corpus), lexicon, encoder.knows if encoder else None)
    outline = Outline(lexicon)
    about: list[frozenset[str]] = []
    for _, run in groupby(passages, key=lambda one: (one.source, one.written, one.path)):
        labels = Labels(options, names, lexicon, encoder)
        about += _SourceReading(list(run), names, labels, outline, lexicon, chosen).subjects()
    return about


class _SourceReading:
    def __init__(
        self,
        passages: list[Passage],
        names: Names,
        labels: Labels,
        outline: Outline,
        lexicon: Lexicon,
        chosen: str | None,
    ) -> None:
        self._passages, self._names, self._labels = passages, names, labels
        self._outline, self._lexicon = outline, lexicon
        self._layout = layout = Layout(passages, labels, outline)
        weighed = layout.weighed - {UNLISTED}
        self._outcome = layout.outcome
        if layout.is_a_record and weighed and not self._outcome:
            self._outcome = UNLISTED if chosen in layout.turned_down else chosen
        # Until the chosen option is found, any section without a name could be the one.
        self._knows_the_choice = chosen is not None and chosen in (*weighed, self._outcome)
        file = "" if passages[0].written else passages[0].source.replace("-", " ").title()
        weighs_several = layout.is_a_record or len(weighed) > 1
        self._of_file = NOTHING if weighs_several else frozenset(names(file))

    def subjects(self) -> Iterator[frozenset[str]]:
        last: Passage | None = None
        label = lead = entry = before = NOTHING
        for place, passage in enumerate(self._passages):
            if last and last.headings != passage.headings:
                last, label, lead, entry = None, NOTHING, NOTHING, NOTHING
            own = self._layout.entries.get(place, NOTHING)
            is_listed = passage.form in ("item", "row", "code")
            is_verdict = self._is_a_verdict(passage)
            if is_a_label(passage) and not is_verdict:
                label = own or self._labels.sure(passage.text)
            elif last and last.form == "item" and not is_listed and not is_verdict:
                label = label if passage.form == "more" else NOTHING
            # An entry for an option goes on in what is indented under it, and in its pros and cons.
            goes_on = is_verdict or passage.text[:1].isspace() or passage.form in ("code", "more")
            entry = own or (entry if goes_on else NOTHING)
            around = entry or label or self._of_section(passage.headings)
            leans_back = self._leans_back(passage)
            if is_listed and lead and not entry:
                around = lead
            elif last and before and (goes_on or leans_back) and not own:
                # After a comparison, "it" is still the section's own option.
                around = around if len(around) == 1 else before
            before = own if len(own) == 1 else self._about(passage, around, leans_back=leans_back)
            yield before if self._knows_the_choice else before - {UNLISTED}
            if not is_listed:
                introduces = passage.form == "head" or passage.text.rstrip("*_ ").endswith(":")
                lead = before if introduces or len(before) == 1 else NOTHING
                lead = around if len(around) == 1 and around < lead else lead
            last = passage

    def _of_section(self, headings: tuple[str, ...]) -> frozenset[str]:
        role = self._outline.of_section(headings)
        if found := self._layout.of_section(headings):
            return found
        if role == "outcome" and self._outcome:
            return frozenset([self._outcome])
        if role == "rejected" and self._layout.is_a_record:
            return frozenset([UNLISTED])
        return self._of_file

    def _about(
        self, passage: Passage, around: frozenset[str], *, leans_back: bool
    ) -> frozenset[str]:
        text = without_addresses(passage.text)
        named = self._named(text)
        words = _WORD.findall(text.lower())
        if not named:
            return NOTHING if self._lexicon.universal.intersection(words[:2]) else around
        opening = self._named(" ".join(bare(text).split()[:OPENING_WORDS]), within=named)
        role = self._outline.of_section(passage.headings)
        if role == "outcome" and around == {self._outcome}:
            # What follows from a choice often names the option that it replaces.
            if not self._outline.decides(passage.headings[-1]):
                return named | around
            first, *rest = sentences(text)
            others = self._outcome not in named and self._named(first)
            if others and len(rest) < 2 and self._labels.argues_against(first):
                return named
        if len(around) == 1:
            # In an option's own section, another one is the subject only if it is put first.
            weighs = leans_back or _sets_against(words, named, self._lexicon)
            return named if opening - around and not weighs else named | around
        naming = [bool(self._named(one)) for one in sentences(text)]
        if self._layout.is_a_record and role in ("context", "drivers"):
            # The problem is often told in terms of what is in use today.
            dwells = sum(naming) > max(len(naming) / 2, 1)
            is_listed = role == "context" and passage.form == "item" and any(naming[:1])
            return named if opening or dwells or is_listed else NOTHING
        return named if any(naming[:1]) or sum(naming) * 3 >= len(naming) else around

    def _named(self, text: str, within: frozenset[str] | None = None) -> frozenset[str]:
        named = self._labels.by_number(text) | (self._names(text) or self._labels.loosely(text))
        return named if within is None else named & within

    def _leans_back(self, passage: Passage) -> bool:
        first = _WORD.search(passage.text[:80].lower())
        return first is not None and first[0] in self._lexicon.pronouns

    def _is_a_verdict(self, passage: Passage) -> bool:
        """Such as `Pros:` or `- Bad, because`."""
        start = re.split(r"[,:\n]", passage.text[:60].strip())[0]
        return self._outline.of_heading(start) == "verdicts"


def _sets_against(words: list[str], named: frozenset[str], lexicon: Lexicon) -> bool:
    """Whether a passage weighs the option that it names against an unnamed one: "unlike Vue"."""
    one_is_unnamed = len(named) == 1 or "it" in words or "its" in words
    return one_is_unnamed and not lexicon.comparing.isdisjoint(words)
