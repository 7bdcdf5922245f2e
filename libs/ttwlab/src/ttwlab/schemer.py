"""A Patron with many settings, who trades on tips as boldly as its heat ceiling allows."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from ttwcore.contracts.intrigue import ApproachView, Reply
from ttwcore.contracts.moves import AnyMove, Bribe, Broker, Corner, Cover, Lend, Short, Whisper
from ttwcore.contracts.names import PATRON
from ttwcore.contracts.patron import CreatureCard, Limits, PatronView, Standing
from ttwlab import reading

ALL_MOVES = frozenset({"lend", "whisper", "short", "cover", "bribe", "broker", "corner"})
ALL_DEALS = frozenset({"plea", "partnership", "tip", "blackmail", "secret", "counter"})
# What a player learns from a story or two: the pebbles that may be staked for a point of heat.
SHORT_PER_HEAT = 24
CORNER_PER_HEAT = 34
# A bet on a bought tip may be this large, in percent, since its win draws less heat.
EXCUSED = 140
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


def fair_loans(
    view: PatronView, reserve: int = 0, trusts: Callable[[CreatureCard], bool] = lambda _: True
) -> Iterator[AnyMove]:
    """At the best rate short of usury, to the richest first."""
    patron, limits = standing(view)
    amount = min(limits.loan, patron.free - reserve)
    term = min(LOAN_TERM, view.turns - view.turn - 1)
    for name, card in sorted(by_liking(view), key=lambda entry: -entry[1].pebbles):
        if (
            card.top_rate
            and amount >= 50
            and term > 0
            and card.pebbles >= amount // 3
            and trusts(card)
        ):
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

    reads: bool = True
    """It goes by the clues and track records."""
    caution: float = 0.28
    """It makes no deal that it thinks likelier than this to go wrong."""
    deals: frozenset[str] = ALL_DEALS - {"tip"}
    """The kinds of approach that it may accept."""
    whispers: int = 1
    """True tips for each legend that it has bought no tip about."""
    reserve: int = 300
    """The pebbles that it keeps out of loans, for its bets."""
    deal_reserve: int = 0
    """And out of pleas and partnerships."""
    boldness: int = 100
    """The size of its bets, in percent of what its heat allows."""
    pays_from: int = 35
    """The heat from which it pays a blackmailer."""

    def __call__(self, view: PatronView) -> Iterator[AnyMove]:
        return (move for move in self._wishes(view) if move.kind in self.moves)

    def reply(self, view: PatronView, approach: ApproachView) -> Reply | None:
        patron, _ = standing(view)
        if approach.kind not in self.deals or not self._likes(view, approach):
            return "refuse"
        reserve = self.deal_reserve * (approach.kind in ("plea", "partnership", "counter"))
        if approach.amount <= patron.free - reserve:
            return "accept"
        return None if approach.expires > view.turn + 1 else "refuse"

    def _likes(self, view: PatronView, approach: ApproachView) -> bool:
        card, heat = view.creatures[approach.sender], standing(view)[0].heat
        match approach.kind:
            case "partnership":
                return self._trusts(card, reading.CHEATS)
            case "plea":
                return self._trusts(card, reading.DEFAULTS, 0.7)
            case "counter" if approach.term:
                return self._trusts(card, reading.DEFAULTS, 0.4)
            case "counter":
                return view.investigation is not None
            case "tip":
                is_news = not view.bought_tips and not view.foresight
                return is_news and self._room(view) > 0 and self._trusts(card, reading.LIES, 1.6)
            case "blackmail":
                return heat >= self.pays_from
            case _:
                return self.reads and view.turn < view.turns // 2 and self._is_in_doubt(view)

    def _is_in_doubt(self, view: PatronView) -> bool:
        cards = view.creatures.values()
        return sum(0.1 < reading.risk(card, reading.CHEATS, reads=True) < 0.5 for card in cards) > 2

    def _trusts(self, card: CreatureCard, by_agenda: Mapping[str, float], share: float = 1) -> bool:
        """`share` scales its caution to how well the deal pays."""
        return reading.risk(card, by_agenda, reads=self.reads) <= self.caution * share

    def _room(self, view: PatronView) -> int:
        """The heat that a bet may bring."""
        if view.turn < self.starts:
            return 0
        late = self.last_ceiling is not None and view.turn >= view.turns - 9
        ceiling = (self.last_ceiling or 0) if late else self.ceiling
        return ceiling - standing(view)[0].heat - HEAT_PER_CRIME

    def _confidants(self, view: PatronView) -> list[tuple[str, CreatureCard]]:
        """By liking, with whoever looks like an informant last."""
        return sorted(
            by_liking(view),
            key=lambda entry: reading.odds(entry[1], reading.INFORMS, reads=self.reads) > 0.3,
        )

    def _wishes(self, view: PatronView) -> Iterator[AnyMove]:
        room = self._room(view)
        coming = [(card.good, card.rising, card.due, 100) for card in view.foresight] or [
            (tip.good, tip.rising, tip.due, EXCUSED) for tip in view.bought_tips
        ]
        soon = [one for one in coming if one[2] <= view.turn + 1]
        falling = {good for good, rising, *_ in soon if not rising}
        for short in view.shorts:
            if short.good not in falling:
                yield Cover.model_validate({"good": short.good})
        yield from hush_money(view)
        for good, rising, _, size in soon if room > 0 else ():
            yield from self._bet(view, good, rising, room * size * self.boldness // 10_000)
        if view.next_legend == view.turn + 2 and room > 4 and not view.bought_tips:
            yield from self._whisper(view)
        reserve = self.reserve if view.turn + LOAN_TERM > self.starts else 0
        yield from fair_loans(view, reserve, lambda card: self._trusts(card, reading.DEFAULTS, 0.7))
        yield from matchmaking(view)

    def _whisper(self, view: PatronView) -> Iterator[AnyMove]:
        told = sum(queued.move.kind == "whisper" for queued in view.queued)
        is_known = any(card.due == view.next_legend for card in view.foresight)
        if max(told, is_known) >= self.whispers:
            return
        confidants = self._confidants(view)
        for name, card in confidants:
            if card.could_believe:
                yield Whisper.model_validate({"target": name, "truth": True})
        if confidants and not is_known:
            yield Whisper.model_validate({"target": confidants[0][0], "truth": True})

    def _bet(self, view: PatronView, good: str, rising: bool, room: int) -> Iterator[AnyMove]:
        patron, limits = standing(view)
        if rising:
            amount = min(limits.corner[1], patron.free, room * CORNER_PER_HEAT)
            for name, _ in self._confidants(view) if amount >= 2 * limits.corner[0] else ():
                yield Corner.model_validate({"target": name, "good": good, "amount": amount})
            return
        affordable = patron.free * 100 // (100 // patron.leverage + 6)
        stake = min(affordable, room * SHORT_PER_HEAT)
        if qty := min(limits.short_qty, stake // (view.prices[good] + 1)):
            yield Short.model_validate({"good": good, "qty": qty, "leverage": patron.leverage})
