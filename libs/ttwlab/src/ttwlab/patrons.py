"""Scripted Patrons: ways to play well, ways to play badly, and ways to try to break the game."""

from collections.abc import Iterator
from dataclasses import replace

from pydantic import TypeAdapter

from ttwcore.contracts import dice
from ttwcore.contracts.moves import AnyMove, Move
from ttwcore.contracts.patron import PatronView
from ttwcore.scenarios import wood_rules
from ttwlab.schemer import ALL_DEALS, Schemer, by_liking, fair_loans, matchmaking, standing
from ttwlab.story import Patron

_MOVE: TypeAdapter[AnyMove] = TypeAdapter(Move)
NO_CEILING = 1000


def move(kind: str, **fields: object) -> AnyMove:
    return _MOVE.validate_python({"kind": kind, **fields})


def idle(view: PatronView) -> Iterator[AnyMove]:
    yield from ()


def at_random(view: PatronView) -> Iterator[AnyMove]:
    """Any move on anyone. The draws follow from the view, so a seed gives the same story."""
    moment = view.digest or (view.turn, view.prices, view.accounts)
    for attempt in range(4):

        def draw(sides: int, what: str, attempt: int = attempt) -> int:
            return dice.draw(sides, moment, len(view.queued), attempt, what)

        target, other = dice.shuffled(view.creatures, draw(2**32, "who"))[:2]
        good, term = [*view.prices][draw(len(view.prices), "good")], 1 + draw(8, "term")
        yield [
            move(
                "lend",
                target=target,
                amount=20 + draw(200, "n"),
                interest=draw(5 * term, "i"),
                term=term,
            ),
            move("whisper", target=target, truth=bool(draw(2, "truth"))),
            move("short", good=good, qty=1 + draw(25, "n"), leverage=1 + draw(3, "x")),
            move("cover", good=view.shorts[0].good if view.shorts else good),
            move(
                "bribe",
                target=target,
                amount=10 + draw(50, "n"),
                buys=("silence", "dump")[draw(2, "x")],
            ),
            move("broker", targets=(target, other)),
            move("corner", target=target, good=good, amount=50 + draw(150, "n")),
        ][draw(7, "kind")]


def _usual(view: PatronView, good: str) -> int:
    """A view does not give it, so outside the wood the mean of today's prices stands in."""
    known = wood_rules().goods.get(good)
    return known.price if known else max(1, sum(view.prices.values()) // len(view.prices))


def level(view: PatronView, good: str) -> int:
    """Its price, in percent of the usual."""
    return view.prices[good] * 100 // _usual(view, good)


def lie_about(name: str, good: str) -> Iterator[AnyMove]:
    """A tale that this good will fall."""
    for key, legend in wood_rules().legends.items():
        if legend.good == good and not legend.rising:
            yield move("whisper", target=name, truth=False, legend=key)


def _by_level(view: PatronView) -> list[str]:
    """The goods, from the cheapest against its usual price to the dearest."""
    return sorted(view.prices, key=lambda good: view.prices[good] / _usual(view, good))


def only_true_whispers(view: PatronView) -> Iterator[AnyMove]:
    if standing(view)[0].heat < 40:
        believers = (name for name, card in by_liking(view) if card.could_believe)
        yield from (move("whisper", target=name, truth=True) for name in believers)


def only_false_whispers(view: PatronView) -> Iterator[AnyMove]:
    yield from (move("whisper", target=name, truth=False) for name, _ in by_liking(view))


def only_shorts(view: PatronView) -> Iterator[AnyMove]:
    """Sells whatever a legend has just lifted, and waits for it to sink back."""
    patron, limits = standing(view)
    *_, good = levels = _by_level(view)
    yield from (move("cover", good=one.good) for one in view.shorts if one.good in levels[:3])
    qty = min(limits.short_qty, patron.free * 17 // 10 // view.prices[good])
    if qty and view.prices[good] * 10 >= _usual(view, good) * 13:
        yield move("short", good=good, qty=qty, leverage=min(2, patron.leverage))


def only_bribes(view: PatronView) -> Iterator[AnyMove]:
    for name, card in by_liking(view)[:1]:
        yield move("bribe", target=name, amount=card.bribe_price)


def only_corners(view: PatronView) -> Iterator[AnyMove]:
    """Buys whatever a legend has just sunk."""
    patron, limits = standing(view)
    good, amount = _by_level(view)[0], min(limits.corner[1], patron.free)
    if amount and view.prices[good] * 10 <= _usual(view, good) * 8:
        yield from (move("corner", target=n, good=good, amount=amount) for n, _ in by_liking(view))


def pump_and_dump(view: PatronView) -> Iterator[AnyMove]:
    """Shorts a good, pays its maker to dump it, and covers."""
    patron, limits = standing(view)
    yield from (move("cover", good=one.good) for one in view.shorts)
    if patron.heat < 30 and not view.shorts:
        for name, card in by_liking(view)[:1]:
            qty = min(limits.short_qty, max(1, patron.free * 2 // view.prices[card.makes]))
            yield move("short", good=card.makes, qty=qty, leverage=patron.leverage)
            yield move("bribe", target=name, amount=card.bribe_price, buys="dump")


def usurer(view: PatronView) -> Iterator[AnyMove]:
    """The most interest that each will bear, from the neediest first."""
    patron, limits = standing(view)
    term = min(limits.loan_term, view.turns - view.turn)
    for name, card in sorted(by_liking(view), key=lambda entry: -(entry[1].top_rate or 0)):
        if card.top_rate and patron.free >= 50:
            amount, interest = min(limits.loan, patron.free), card.top_rate * term // 10
            yield move("lend", target=name, amount=amount, interest=interest, term=term)


def ruiner(view: PatronView) -> Iterator[AnyMove]:
    """Lends until somebody is bankrupt, and corners the good that the exile used to make."""
    patron, limits = standing(view)
    for card in view.creatures.values():
        if card.exiled_until and (amount := min(limits.corner[1], patron.free)):
            for name, _ in by_liking(view):
                yield move("corner", target=name, good=card.makes, amount=amount)
    yield from usurer(view)


careful = Schemer(ceiling=44, reserve=400, boldness=155)
honest_lender = Schemer(
    ceiling=0, reserve=0, moves=frozenset({"lend"}), deals=frozenset({"counter"})
)
reckless = Schemer(ceiling=NO_CEILING, moves=Schemer().moves - {"bribe"})

STYLES: dict[str, Schemer] = {
    "insider": careful,
    "tip buyer": replace(careful, whispers=0, deals=ALL_DEALS, ceiling=50, last_ceiling=45),
    "banker": replace(careful, ceiling=0, caution=0.32),
}
"""Three ways to play well. The insider is the careful schemer."""

PATRONS: dict[str, Patron] = {
    "idle": idle,
    "honest lender": honest_lender,
    "careful schemer": careful,
    "reckless schemer": reckless,
    "random": at_random,
}

EXPLOITS: dict[str, Patron] = {
    "only true whispers": only_true_whispers,
    "only false whispers": only_false_whispers,
    "only shorts": only_shorts,
    "only bribes": only_bribes,
    "only brokering": matchmaking,
    "only corners": only_corners,
    "pump and dump": pump_and_dump,
    "crime only in the last turns": Schemer(ceiling=NO_CEILING, starts=24),
    "careful, then a last spree": replace(careful, last_ceiling=NO_CEILING),
    "hovering at heat 69": Schemer(ceiling=69),
    "hovering, then cooling off": Schemer(ceiling=69, last_ceiling=45),
    "lending to anyone": fair_loans,
    "usury": usurer,
    "cornering an exile's good": ruiner,
}
