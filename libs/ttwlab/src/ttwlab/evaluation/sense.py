"""What is sensible, by the rules of the wood. A rule narrows one field, and no teacher is asked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod

from ttwcore.contracts.creature import CreatureView, Decision
from ttwcore.contracts.names import PATRON
from ttwcore.scenarios import wood_rules


@dataclass(frozen=True)
class Demand:
    rule: str
    field: str
    allowed: frozenset[str]

    def is_met(self, decision: Decision) -> bool:
        return decision.chosen()[self.field] in self.allowed


def demands(view: CreatureView) -> list[Demand]:
    """The rules that this situation tests: those that a legal choice can keep, and can break."""
    choices, found = view.choices(), []
    for rule, field, good_choices in (*_trading(view), *_dealing(view)):
        legal = frozenset(choices.get(field, ()))
        if (allowed := legal.intersection(good_choices)) and allowed != legal:
            found.append(Demand(rule, field, allowed))
    return found


def _trading(view: CreatureView) -> Iterator[tuple[str, str, Sequence[str]]]:
    on_sale, spare = [lot.good for lot in view.buys], [lot.good for lot in view.sells]
    rising = [view.hunch.good] if view.hunch and view.hunch.rising else []
    falling = [view.hunch.good] if view.hunch and not view.hunch.rising else []
    lacks = [good for good in view.lacks if good in on_sale]
    if out_of := [good for good in lacks if not view.stock[good]]:
        yield "buys what it has run out of", "buy", out_of
    elif lacks:
        yield "buys what it will soon lack", "buy", [*lacks, *rising]
    else:
        yield "buys what it expects to rise", "buy", rising
    if set(falling) & set(spare):
        yield "sells what it expects to fall", "sell", falling
    elif view.makes in spare and view.makes not in rising:
        yield "sells a surplus", "sell", [good for good in spare if good not in rising]


def _dealing(view: CreatureView) -> Iterator[tuple[str, str, Sequence[str]]]:
    bounds, feeling = wood_rules().feelings, view.feelings[PATRON]
    if feeling >= bounds.friend:
        yield "acts on a friend's tip", "tip", ["believe"]
        yield "takes a friend's fair loan", "loan", ["accept"]
        yield "does not testify against a friend", "heron", ["silent", "lie"]
    if feeling <= bounds.wronged:
        yield "refuses an enemy's loan", "loan", ["refuse"]
        yield "testifies against an enemy", "heron", ["testify"]


def chance_of(view: CreatureView, met: Sequence[Demand]) -> float:
    """The exact odds that legal choices made at random meet these demands."""
    choices = view.choices()
    return prod(len(demand.allowed) / len(choices[demand.field]) for demand in met)
