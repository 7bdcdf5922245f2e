"""A Patron who trades on true tips, as boldly as its heat ceiling allows."""

from collections.abc import Iterator
from dataclasses import dataclass

from ttwcore.contracts.moves import AnyMove, Bribe, Broker, Corner, Cover, Lend, Short, Whisper
from ttwcore.contracts.names import PATRON
from ttwcore.contracts.patron import CreatureCard, Foresight, Limits, PatronView, Standing

ALL_MOVES = frozenset({"lend", "whisper", "short", "cover", "bribe", "broker", "corner"})
# What a player learns from a story or two: the pebbles that may be staked for a point of heat.
SHORT_PER_HEAT = 24
CORNER_PER_HEAT = 34
# About what one witness adds to a case.
WITNESS = 30
HEAT_PER_CRIME = 10
LOAN_TERM = 5
HIGHEST_RATE = 1000


def standing(view: PatronView) -> tuple[Standing, Limits]:
    if view.patron is None or view.limits is None:
        raise ValueError("a scripted Patron plays the wood, and this run has no market")
    return view.patron, view.limits


def by_liking(view: PatronView) -> list[tuple[str, CreatureCard]]:
    """Those who are present, the fondest of the Patron first."""
    present = [(name, card) for name, card in view.creatures.items() if not card.exiled_until]
    return sorted(present, key=lambda entry: -entry[1].relationships[PATRON].sentiment)


def fair_loans(view: PatronView, reserve: int = 0) -> Iterator[AnyMove]:
    """At the best rate short of usury, to the richest first."""
    patron, limits = standing(view)
    amount = min(limits.loan, patron.free - reserve)
    term = min(LOAN_TERM, view.turns - view.turn - 1)
    for name, card in sorted(by_liking(view), key=lambda entry: -entry[1].pebbles):
        if card.top_rate and amount >= 50 and term > 0 and card.pebbles >= amount // 3:
            interest = max(0, min(card.top_rate, limits.usury_rate, HIGHEST_RATE) * term // 10)
            yield Lend.model_validate(
                {"target": name, "amount": amount, "interest": interest, "term": term}
            )


def matchmaking(view: PatronView) -> Iterator[AnyMove]:
    """The free pair that likes each other best."""
    free = {name: card for name, card in by_liking(view) if not card.ally and card.pebbles > 60}
    pairs = [
        (min(free[a].relationships[b].sentiment, free[b].relationships[a].sentiment), a, b)
        for a in free
        for b in free
        if a < b
    ]
    if pairs and max(pairs)[0] > -10:
        yield Broker.model_validate({"targets": max(pairs)[1:]})


def hush_money(view: PatronView) -> Iterator[AnyMove]:
    """Buys off those who have testified, when that could still win the case."""
    case = view.investigation
    if case is None:
        return
    spoke = [(n, card) for n, card in by_liking(view) if case.statements.get(n) == "testify"]
    if case.convicts_at <= case.weight < case.convicts_at + WITNESS * len(spoke):
        for name, card in sorted(spoke, key=lambda entry: -entry[1].bribe_price):
            yield Bribe.model_validate({"target": name, "amount": card.bribe_price})


@dataclass(frozen=True)
class Schemer:
    ceiling: int = 49
    """The heat that it means to stay under."""
    last_ceiling: int | None = None
    """Another ceiling, for the last chapter and a half."""
    starts: int = 0
    """It deals honestly before this turn."""
    moves: frozenset[str] = ALL_MOVES

    def __call__(self, view: PatronView) -> Iterator[AnyMove]:
        return (move for move in self._wishes(view) if move.kind in self.moves)

    def _wishes(self, view: PatronView) -> Iterator[AnyMove]:
        patron, _ = standing(view)
        late = self.last_ceiling is not None and view.turn >= view.turns - 9
        room = ((self.last_ceiling or 0) if late else self.ceiling) - patron.heat - HEAT_PER_CRIME
        scheming = view.turn >= self.starts
        falling = {
            card.good for card in view.foresight if not card.rising and card.due <= view.turn + 1
        }
        for short in view.shorts:
            if short.good not in falling:
                yield Cover.model_validate({"good": short.good})
        yield from hush_money(view)
        for card in view.foresight:
            if scheming and card.due == view.turn + 1 and room > 0:
                yield from _bet(view, card, room)
        known = {card.due for card in view.foresight}
        if (
            scheming
            and view.next_legend == view.turn + 2
            and room > 4
            and view.next_legend not in known
        ):
            for name, creature in by_liking(view):
                if creature.could_believe:
                    yield Whisper.model_validate({"target": name, "truth": True})
            yield Whisper.model_validate({"target": by_liking(view)[0][0], "truth": True})
        yield from fair_loans(view, reserve=300 if view.turn + LOAN_TERM > self.starts else 0)
        yield from matchmaking(view)


def _bet(view: PatronView, card: Foresight, room: int) -> Iterator[AnyMove]:
    patron, limits = standing(view)
    if card.rising:
        amount = min(limits.corner[1], patron.free, room * CORNER_PER_HEAT)
        for name, _ in by_liking(view) if amount >= 2 * limits.corner[0] else ():
            yield Corner.model_validate({"target": name, "good": card.good, "amount": amount})
        return
    affordable = patron.free * 100 // (100 // patron.leverage + 6)
    qty = min(
        limits.short_qty, min(affordable, room * SHORT_PER_HEAT) // (view.prices[card.good] + 1)
    )
    if qty:
        yield Short.model_validate({"good": card.good, "qty": qty, "leverage": patron.leverage})
