"""Matches a decision's options to the headings and items that a document gives them.

A board says "Carthage XCFramework bundles" where the document says "(B) Use Carthage to build
XCFramework bundles", and later only "option B".
"""

import re
from collections import Counter
from collections.abc import Sequence

from ttwcore.contracts.board_jobs import Candidate
from ttwcore.minds.work._curating.meaning import Encoder, likeness
from ttwcore.minds.work._curating.prose import bare, sentences
from ttwcore.minds.work.kit import Lexicon
from ttwcore.minds.work.naming import Names
from ttwcore.minds.work.ranking import terms_of

NOTHING: frozenset[str] = frozenset()
SURE, LIKELY, MARGIN = 0.66, 0.3, 0.15
"""Shares of an option's words that a label holds. `LIKELY` is enough among other options."""
MOST_SIBLINGS = 40

_KIND = r"(?i:option|alternative|approach|solution|proposal|candidate|plan)"
_NUMBERED = re.compile(
    rf"(?:{_KIND}\s*[#(]?(\d\d?|[A-Za-z])\b\)?|\(?(\d\d?|[A-Za-z])(?:\)|[.:] | [-\u2013] ))"
    r"[\s.:\u2013\u2014-]*"
)
_BY_NUMBER = re.compile(rf"\b{_KIND}\s*:?\s*[#(]?(\d\d?|[A-Z])\b(?![.,]\d)|(?<!\w)\(([A-Z])\)")
_REASON = re.compile(r",? (?:because|since|as it|due to|so that|which)\b|[;(]\s", re.IGNORECASE)


def is_numbered_option(label: str) -> bool:
    return bool((found := _NUMBERED.match(bare(label))) and found[1])


class Labels:
    """For one source, since each document numbers its options in its own way."""

    def __init__(
        self, options: Sequence[Candidate], names: Names, lexicon: Lexicon, encoder: Encoder | None
    ) -> None:
        self._names, self._lexicon, self._encoder = names, lexicon, encoder
        self.options = {one.name for one in options}
        self._numbers: dict[str, str] = {}
        self._wordings = {
            one.name: [self._terms(name) for name in (one.name, *one.aliases)] for one in options
        }
        self._uses = Counter(term for first, *_ in self._wordings.values() for term in first)
        self._learned: dict[str, list[frozenset[str]]] = {one.name: [] for one in options}
        self._loose = {
            one.name: re.compile(r"\b{}\b".format(r" (?:\S+ )?".join(terms)))
            for one in options
            if len(terms := terms_of(one.name, lexicon.label_fillers)) > 1
            and not any(char.isupper() or char.isdigit() for char in one.name[1:])
            and not (lexicon.plain | lexicon.stop_words).issuperset(one.name.lower().split())
        }
        self._objecting = re.compile(rf"\b(?:{lexicon.objecting or '$^'})\b", re.IGNORECASE)
        self._turning_down = re.compile(rf"\b(?:{lexicon.turning_down or '$^'})\b", re.IGNORECASE)

    def _terms(self, text: str) -> frozenset[str]:
        words = _NUMBERED.sub("", text, count=1) if _NUMBERED.match(text) else text
        return frozenset(terms_of(words, self._lexicon.label_fillers))

    def _share(self, wordings: Sequence[frozenset[str]], terms: frozenset[str]) -> float:
        """A word that several options have counts for less."""

        def weight(some: frozenset[str]) -> float:
            return sum(1 / max(self._uses[term], 1) for term in sorted(some))

        return max((weight(one & terms) / weight(one) for one in wordings if one), default=0)

    def _shares(self, text: str) -> dict[str, float]:
        terms, named = self._terms(text), self._names(text)
        shares = {
            option: 1.0 if option in named else self._share(wordings, terms)
            for option, wordings in self._wordings.items()
        }
        # "Tailwind with SCSS" holds all of "Tailwind", and is another option.
        whole = [self._wordings[one][0] for one, share in shares.items() if share == 1]
        for option, (own, *_) in self._wordings.items():
            if own and any(own < other and other <= terms for other in whole):
                shares[option] *= 0.5
        return shares

    def sure(self, label: str) -> frozenset[str]:
        """The options that a label names, if only in other order or with other endings."""
        text = bare(label)
        if numbered := self.by_number(text[:20]) if is_numbered_option(text) else NOTHING:
            return numbered
        named, terms = self._names(text), self._terms(text)
        # One word proves nothing by itself, or `Names` would have found it.
        shares = {
            option: share
            for option, share in self._shares(text).items()
            if option in named or len(self._wordings[option][0] & terms) > 1
        }
        best = max(shares.values(), default=0)
        near = frozenset(option for option, share in shares.items() if share > best - MARGIN)
        return near if best >= SURE and (len(near) == 1 or near <= named) else NOTHING

    def among(
        self, siblings: Sequence[tuple[str, str]], but: str | None = None
    ) -> list[frozenset[str]]:
        """For labels that each stand for an option, with the first words under each.

        The option `but` is not guessed at, since it is known to be elsewhere.
        """
        found = [self.sure(label) for label, _ in siblings]
        free = (self.options - {but}).difference(*(one for one in found if len(one) == 1))
        pairs = [
            (score, -place, option)
            for place, (label, words) in enumerate(siblings[:MOST_SIBLINGS])
            if len(found[place]) != 1 and free
            for option, score in self._guesses(bare(label), bare(words), free).items()
        ]
        for score, place, option in sorted(pairs, reverse=True):
            if score >= LIKELY and option in free and len(found[-place]) != 1:
                found[-place] = frozenset([option])
                free.remove(option)
        for (label, _), options in zip(siblings, found, strict=True):
            self._learn(bare(label), options)
        # "Option 2: costs" is known only once "Option 2: Redis" has been read.
        return [one or self.sure(label) for (label, _), one in zip(siblings, found, strict=True)]

    def _guesses(self, label: str, words: str, free: set[str]) -> dict[str, float]:
        shares, below = self._shares(label), self._terms(words)
        number, terms = _NUMBERED.match(label), self._terms(label)
        guesses = {}
        for option in free:
            score = max(shares[option], self._share(self._learned[option], terms))
            score += self._share(self._wordings[option], below) / 4
            if number and (own := _NUMBERED.match(option)):
                score += _number(own) == _number(number)
            if self._encoder:
                score += max(likeness(self._encoder, option, label) - 0.15, 0)
            guesses[option] = score
        return guesses

    def _learn(self, label: str, options: frozenset[str]) -> None:
        if len(options) == 1:
            self._learned[min(options)].append(self._terms(label))
            if number := _NUMBERED.match(label):
                self._numbers[_number(number)] = min(options)

    def by_number(self, text: str) -> frozenset[str]:
        numbers = map(_number, _BY_NUMBER.finditer(bare(text))) if self._numbers else ()
        return frozenset(self._numbers[one] for one in numbers if one in self._numbers)

    def loosely(self, text: str) -> frozenset[str]:
        """The options whose words come in order and close together: "private or internal repos"."""
        terms = " ".join(terms_of(text, self._lexicon.label_fillers)) if self._loose else ""
        return frozenset(option for option, pattern in self._loose.items() if pattern.search(terms))

    def argues_against(self, sentence: str) -> bool:
        return self._objecting.search(sentence) is not None

    def favoured(self, statement: str) -> str | None:
        """The option that the first words of a decision clearly go for."""
        for sentence in sentences(bare(statement))[:2]:
            said = _REASON.split(sentence)[0]
            against = self._turning_down.search(said)
            # An option may itself be "Remove the cache".
            if against and not any(terms_of(against[0], NOTHING)[0] in one for one in self._all()):
                said = said[: against.start()]
            if len(numbered := self.by_number(said)) == 1:
                return min(numbered)
            terms = self._terms(said)
            scores = {
                option: max(share, self._share(self._learned[option], terms))
                for option, share in self._shares(said).items()
            }
            best, second, *_ = [*sorted(scores.values(), reverse=True), 0]
            if best >= SURE:
                return max(scores, key=scores.__getitem__) if best > second + MARGIN else None
        return None

    def _all(self) -> list[frozenset[str]]:
        return [one for some in (*self._wordings.values(), *self._learned.values()) for one in some]


def _number(match: re.Match[str]) -> str:
    return (match[1] or match[2]).upper()
