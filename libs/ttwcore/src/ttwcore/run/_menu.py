"""The moves that a mind in the Patron's seat may pick from, sized by the rules."""

from collections.abc import Iterator
from itertools import combinations

from ttwcore.contracts.base import Refusal
from ttwcore.contracts.moves import AnyMove, Bribe, Broker, Corner, Cover, Lend, Short, Whisper
from ttwcore.contracts.names import PATRON
from ttwcore.contracts.patron import CreatureCard, PatronView
from ttwcore.run.state import RunState, table_of
from ttwcore.wood import moves

LOAN_TERM, LEAST_LOAN = 5, 20
SIZES = (40, 90)
"""Of a bet, in percent of the most that the Patron could stake."""
PAIRS = 3

Entries = Iterator[tuple[str, AnyMove]]


def menu(state: RunState, view: PatronView) -> dict[str, AnyMove]:
    """It is made from the Patron's view alone. Each move is legal by itself."""
    table, queued = table_of(state.setup, state.snapshot), state.snapshot.queued_moves()
    here = {name: card for name, card in view.creatures.items() if not card.exiled_until}
    legal = {}
    for phrase, move in (*_bets(view, here), *_dealings(view, here), *_pacts(here)):
        try:
            moves.check(table, move, table.now + 1, queued)
        except Refusal:
            continue
        legal[phrase] = move
    return legal


def _bets(view: PatronView, here: dict[str, CreatureCard]) -> Entries:
    """A good that has been foretold has both sizes, and any other the smaller."""
    assert view.patron and view.limits
    free, leverage, (least, most) = view.patron.free, view.patron.leverage, view.limits.corner
    for good in (*(one.good for one in view.shorts), *(one.good for one in view.corners)):
        yield f"cover {good}", Cover(good=good)
    foretold = {one.good for one in view.foresight} | {one.good for one in view.bought_tips}
    idle = [name for name in here if all(name != one.keeper for one in view.corners)]
    keeper = max(idle, key=lambda name: here[name].relationships[PATRON].sentiment, default=None)
    for good, price in view.prices.items():
        for size in SIZES if good in foretold else SIZES[:1]:
            if qty := min(view.limits.short_qty, free * leverage // (price + 1)) * size // 100:
                yield f"short {good} {qty}", Short(good=good, qty=qty, leverage=leverage)
            if keeper and (amount := max(least, min(most, free) * size // 100)):
                corner = Corner(target=keeper, good=good, amount=amount)
                yield f"corner {good} {amount} with {keeper}", corner


def _dealings(view: PatronView, here: dict[str, CreatureCard]) -> Entries:
    assert view.patron and view.limits
    limits = view.limits
    amount = min(limits.loan, view.patron.free // 2)
    term = min(LOAN_TERM, limits.loan_term, view.turns - view.turn - 1)
    for name, card in here.items():
        yield f"whisper {name} true", Whisper(target=name, truth=True)
        yield f"whisper {name} false", Whisper(target=name, truth=False)
        if card.top_rate is not None and amount >= LEAST_LOAN and term > 0:
            interest = max(0, min(card.top_rate, limits.usury_rate) * term // 10)
            loan = Lend(target=name, amount=amount, interest=interest, term=term)
            yield f"lend {name} {amount} at {interest}%", loan
        price = max(1, card.bribe_price)
        if card.knows and not card.hushed_until:
            yield f"bribe {name} {price} for silence", Bribe(target=name, amount=price)
        if any(one.good == card.makes for one in view.shorts):
            yield f"bribe {name} {price} to dump", Bribe(target=name, amount=price, buys="dump")


def _pacts(here: dict[str, CreatureCard]) -> Entries:
    def coldness(pair: tuple[str, str]) -> int:
        return -min(here[one].relationships[other].sentiment for one, other in (pair, pair[::-1]))

    pairs = combinations((name for name, card in here.items() if not card.ally), 2)
    for pair in sorted(pairs, key=coldness)[:PAIRS]:
        yield f"broker {' '.join(pair)}", Broker(targets=pair)
