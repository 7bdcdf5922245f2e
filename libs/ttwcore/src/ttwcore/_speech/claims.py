"""Reads who did what to whom out of a line, and holds that against the facts."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from ttwcore._speech import lexicon
from ttwcore._speech.kinds import KINDS
from ttwcore.contracts.happening import Happening
from ttwcore.contracts.names import HERON, PATRON

_PASSIVE = re.compile(r"\b(?:was|were|is|are|am|be|been|got|gets?) (?:\w+ly |not |never )?$|'m $")
_PARTICIPLE = re.compile(r"(?:ed|en|paid|lent|sold|stung|burnt)\b")
_OWNS = re.compile(r"(?:'s|\bmy|\byour|\bour)$")
_SELF, _HEARER = r"i|me|my|myself|we|us|our", r"you|your"


@dataclass(frozen=True)
class Fact:
    """Also what a line claims, in which a part that it leaves unsaid is None."""

    relation: str
    who: str | None = None
    whom: str | None = None
    good: str | None = None
    numbers: tuple[str, ...] = ()
    foreseen: bool = False
    """Of a price: it is expected, and has not happened."""

    def bears_out(self, claim: "Fact") -> bool:
        pairs = ((claim.who, self.who), (claim.whom, self.whom), (claim.good, self.good))
        is_alike = (claim.relation, claim.foreseen) == (self.relation, self.foreseen)
        return is_alike and all(said in (None, so) for said, so in pairs)


def facts_of(happenings: Iterable[Happening]) -> list[Fact]:
    facts = []
    for one in happenings:
        numbers = tuple(str(number) for number in (one.before, one.amount) if number)
        for relation in KINDS[one.kind].relations.split() or ["seen"]:
            who, whom = (one.whom, one.who) if relation[0] == "~" else (one.who, one.whom)
            facts.append(Fact(relation.lstrip("~"), who, whom, one.good, numbers))
    return facts


def forms(noun: str) -> str:
    """A pattern for a noun in the singular and the plural."""
    stem = re.escape(re.sub("(?:ies|y|s)$", "", noun) if len(noun) > 3 else noun)
    return rf"{stem}(?:y|ies|e?s)?"


@dataclass(frozen=True)
class Cast:
    """Who and what a line may name."""

    parties: tuple[tuple[str, str], ...]
    """Each with its title, so that "Pip the squirrel" is also "the squirrel"."""
    goods: tuple[str, ...]
    speaker: str | None = None

    @classmethod
    def of(cls, subjects: Mapping[str, str], speaker: str | None = None) -> "Cast":
        """In `subjects` a good is its own title."""
        parties = [(name, title) for name, title in subjects.items() if title != name]
        parties += [(HERON, "Heron the magistrate"), (PATRON, "Patron")]
        return cls(tuple(parties), tuple(n for n, title in subjects.items() if title == n), speaker)

    def named(self, text: str) -> list[tuple[str, re.Match[str]]]:
        names, pattern = _pattern(self)
        return [(names[int(str(one.lastgroup)[1:])], one) for one in pattern.finditer(text)]


@lru_cache(maxsize=256)
def _pattern(cast: Cast) -> tuple[list[str], re.Pattern[str]]:
    words = [(good, forms(good)) for good in cast.goods]
    for name, title in cast.parties:
        _, the, kind = title.lower().partition(" the ")
        nouns = (f"{re.escape(name)} the {forms(kind)}", forms(name), forms(kind))
        words.append((name, "|".join(nouns) if the else forms(name)))
    if cast.speaker:
        words += [(cast.speaker, _SELF), (PATRON, _HEARER)]
    either = "|".join(rf"\b(?P<n{at}>(?:{one})\b(?:'s)?)" for at, (_, one) in enumerate(words))
    return [name for name, _ in words], re.compile(either, re.IGNORECASE)


@dataclass(frozen=True)
class Clause:
    text: str
    claims: tuple[Fact, ...]
    denials: tuple[Fact, ...]
    parties: frozenset[str]
    goods: frozenset[str]
    numbers: tuple[str, ...]


def clauses(line: str, cast: Cast) -> list[Clause]:
    found: list[Clause] = []
    doers: Sequence[str | None] = [None]
    for text in filter(str.strip, lexicon.CLAUSE_ENDS.split(line.replace("\u2019", "'"))):
        named = cast.named(text)
        read = list(_read(text, named, cast, doers))
        if before := [name for name, _ in named if name not in cast.goods]:
            doers = before[:1]
        found.append(
            Clause(
                text=text.strip(),
                claims=tuple(claim for claim, is_denied in read if not is_denied),
                denials=tuple(claim for claim, is_denied in read if is_denied),
                parties=frozenset(before),
                goods=frozenset(name for name, _ in named if name in cast.goods),
                numbers=tuple(one.replace(",", "") for one in lexicon.NUMBER.findall(text)),
            )
        )
    return found


def _read(
    text: str, named: list[tuple[str, re.Match[str]]], cast: Cast, doers: Sequence[str | None]
) -> Iterator[tuple[Fact, bool]]:
    """Each claim, and whether it is denied. With no subject of its own it takes `doers`."""
    verbs = list(lexicon.ANY_RELATION.finditer(text))
    edges = [0, *(edge for verb in verbs for edge in verb.span()), len(text)]
    for at, verb in enumerate(verbs):
        start, end = edges[2 * at], edges[2 * at + 3]
        left = [(name, one) for name, one in named if start <= one.start() < verb.start()]
        right = [(name, one) for name, one in named if verb.start() <= one.start() < end]
        if at + 1 < len(verbs) and (joint := text.rfind(" and ", verb.end(), end)) >= 0:
            right = [(name, one) for name, one in right if one.start() < joint]
        if at and (joint := text.rfind(" and ", start, verb.start())) >= 0:
            left = [(name, one) for name, one in left if one.start() > joint]
        relation = lexicon.RELATIONS[int(str(verb.lastgroup)[1:])]
        lead = text[start : verb.start()]
        is_denied = bool(lexicon.NEGATION.search(lead))
        goods = [name for name, _ in (*right, *reversed(left), *named) if name in cast.goods]
        if relation in lexicon.OF_A_PRICE:
            own = [name for name, _ in (*left, *right) if name in cast.goods] or goods[:1]
            foreseen = bool(lexicon.FUTURE.search(text))
            # With no good or price beside it, such a word is a figure of speech.
            for good in own or [""] * ("price" in text.lower()):
                yield Fact(relation, good=good or None, foreseen=foreseen), is_denied
            continue
        subjects = _subjects(text, left, cast)
        if not subjects and not (relation.startswith("~") or relation in lexicon.UNDERGONE):
            subjects = list(doers)
        doers = subjects or doers
        others = (
            name for name, one in right if name not in cast.goods and not _has(one, named, cast)
        )
        other = next((name for name in others if name not in subjects), None)
        is_passive = text[verb.end() :].lstrip().startswith("by ") or bool(
            _PASSIVE.search(lead.lower()) and _PARTICIPLE.search(verb[0].lower())
        )
        for subject in subjects or [None]:
            claim = Fact(relation.lstrip("~"), subject, other, goods[0] if goods else None)
            is_undergone = relation in lexicon.UNDERGONE and other is None and subject != HERON
            if (is_passive or is_undergone) != relation.startswith("~"):
                claim = replace(claim, who=other, whom=subject)
            yield claim, is_denied


def _subjects(text: str, left: list[tuple[str, re.Match[str]]], cast: Cast) -> list[str | None]:
    """The party nearest the verb, and one that is joined to it by "and"."""
    parties = [(name, one) for name, one in left if name not in cast.goods]
    if len(parties) > 1:
        between = text[parties[-2][1].end() : parties[-1][1].start()]
        if between.split() in (["and"], ["and", "the"]):
            return [name for name, _ in parties[-2:]]
    return [name for name, _ in parties[-1:]]


def _has(party: re.Match[str], named: list[tuple[str, re.Match[str]]], cast: Cast) -> bool:
    """Whether it is named only as a good's owner, as in "Oona's honey"."""
    follows = (one.start() - party.end() for name, one in named if name in cast.goods)
    return bool(_OWNS.search(party[0].lower())) and 1 in follows


def is_false(clause: Clause, facts: Sequence[Fact], speaker: str | None = None) -> bool:
    """A denial is false if a fact bears it out, and cannot be known unless it is the speaker's."""
    if any(not any(fact.bears_out(claim) for fact in facts) for claim in clause.claims):
        return True
    borne = (fact for fact in facts if any(map(fact.bears_out, clause.claims)))
    bystanders = {speaker, PATRON if speaker else None, HERON}
    if clause.claims and clause.parties - bystanders - {n for f in borne for n in (f.who, f.whom)}:
        return True
    for denial in clause.denials:
        if any(fact.bears_out(denial) for fact in facts) or denial.who not in (speaker, None):
            return True
    return not _numbers_fit(clause, facts)


def _numbers_fit(clause: Clause, facts: Sequence[Fact]) -> bool:
    """They belong to one fact that the clause is about, and come in that fact's order."""
    if not clause.numbers:
        return True
    about = [fact for fact in facts if any(map(fact.bears_out, clause.claims))]
    if not clause.claims:
        about = [
            fact
            for fact in facts
            if clause.parties <= {fact.who, fact.whom} and clause.goods <= {fact.good}
        ]
    text, said = clause.text.lower(), list(clause.numbers)
    for fact in about:
        if fact.relation in lexicon.OF_A_PRICE and len(fact.numbers) == 2:
            before, after = fact.numbers
            turned = (
                f"to {before}",
                f"at {before}",
                f"from {after}",
                f"by {before}",
                f"by {after}",
            )
            if any(re.search(rf"\b{one}\b", text) for one in turned):
                continue
        if set(said) <= set(fact.numbers) and "%" not in text and "percent" not in text:
            return True
    rates = {number for fact in facts if fact.relation == "rate" for number in fact.numbers}
    return any(set(said) <= {*fact.numbers, *rates} for fact in about) and bool(rates & set(said))


def is_about(clause: Clause, facts: Sequence[Fact]) -> bool:
    """Whether it makes a claim that one of these facts bears out, of somebody or something."""
    named = (claim for claim in clause.claims if claim.who or claim.whom or claim.good)
    return any(fact.bears_out(claim) for claim in named for fact in facts)
