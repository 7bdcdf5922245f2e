"""Decides whether a model's headline may be printed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ttwcore._speech import claims, lexicon
from ttwcore._speech.checker import words
from ttwcore._speech.claims import Cast, Clause, Fact

_COLOUR = 2
"""So many longer words in a clause may be neither a name, a deed nor the ticker's own."""
_LONGER = 4
_OPPOSED = (("rise", "fall"), ("win", "lose"), ("convict", "acquit"), ("pay", "default"))


def is_borne_out(headline: str, ticker: Sequence[str], cast: Cast, facts: Sequence[Fact]) -> bool:
    """Each clause is a true claim and little else, or stands word for word in the ticker."""
    lines = [f" {' '.join(words(line))} " for line in ticker]

    def holds(clause: Clause) -> bool:
        if any(f" {' '.join(words(clause.text))} " in line for line in lines):
            return True
        rest = words(lexicon.ANY_RELATION.sub(" ", clause.text))
        colour = {w for w in rest if len(w) >= _LONGER and not cast.named(w)} - {"pebbles"}
        is_plain = len(colour - set("".join(lines).split())) <= _COLOUR
        is_named = all(claim.who or claim.whom or claim.good for claim in clause.claims)
        return bool(clause.claims) and is_plain and is_named and not claims.is_false(clause, facts)

    return all(map(holds, claims.clauses(headline, cast)))


def facts_in(ticker: Iterable[str], cast: Cast) -> list[Fact]:
    """For a caller that has no events. The ticker's figures of speech are missed."""
    told = (clause for line in ticker for clause in claims.clauses(line, cast))
    return [replace(claim, numbers=one.numbers) for one in told for claim in one.claims]


def contradicts(headline: str, cast: Cast, facts: Sequence[Fact]) -> bool:
    """It speaks of a deed that the facts have, with other parties or the other way round."""
    for claim in (one for clause in claims.clauses(headline, cast) for one in clause.claims):
        kin = next((pair for pair in _OPPOSED if claim.relation in pair), (claim.relation,))
        alike = [replace(one, good=one.good or claim.good) for one in facts if one.relation in kin]
        if alike and not any(fact.bears_out(claim) for fact in alike):
            return True
    return False
