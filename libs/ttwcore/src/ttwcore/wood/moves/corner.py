"""Corners: a funded creature hoards a good from beyond the wood, and the Patron takes the gain."""

from collections.abc import Sequence

from ttwcore.contracts.creature import Offer
from ttwcore.contracts.desk import Desk
from ttwcore.contracts.events.moves import CornerOpenedEvent, CornerSoldEvent
from ttwcore.contracts.events.society import BetrayalEvent
from ttwcore.contracts.moves import AnyMove, Corner, Cost
from ttwcore.contracts.names import PATRON
from ttwcore.wood._intrigue import claims
from ttwcore.wood._intrigue.parts import dealt
from ttwcore.wood.court import heat
from ttwcore.wood.market import living
from ttwcore.wood.moves import controls
from ttwcore.wood.moves.rule import MoveRule, Outlook, both_ways
from ttwcore.wood.rules import Legend
from ttwcore.wood.society import feelings
from ttwcore.wood.table import Table
from ttwcore.wood.world import ESCROW, EXCHANGE, Hoard


class CornerRule(MoveRule[Corner]):
    section, topic, priced_by = "corner", "corner", "amount"

    def cost(self, table: Table, move: Corner) -> Cost:
        return Cost(purse=move.amount, heat=table.rules.corner.heat)

    def conflict(self, table: Table, move: Corner, queued: Sequence[AnyMove]) -> str | None:
        return both_ways(move.good, table.world.shorts, queued)

    def obstacle(self, table: Table, move: Corner, turn: int) -> str | None:
        rules = table.rules.corner
        if not rules.min_amount <= move.amount <= rules.max_amount:
            return f"amount: a corner takes {rules.min_amount} to {rules.max_amount}"
        if move.good in table.world.hoards:
            return f"good: you already have a corner on {move.good}; cover it first"
        if kept_by(table, move.target):
            return f"target: {move.target} already keeps a hoard for you; choose another"
        return None

    def outlook(self, table: Table, move: Corner) -> Outlook:
        name, rules = move.target.title(), table.rules.corner
        qty, _ = size(table, move)
        effect = (
            f"{name} hoards about {qty} {move.good}, and sells when a legend lifts the price or "
            f"after {rules.turns} turns. You take {rules.share}% of the gain."
        )
        if feelings.is_wronged(table, move.target):
            return effect, f"{name} bears you a grudge, and will refuse."
        theft = (
            "" if feelings.is_friend(table, move.target) else f" {name} may run off with a part."
        )
        rot = table.rules.goods[move.good].rot
        spoilage = f"It rots {rot}% a turn. " if rot else ""
        return effect, f"{spoilage}A gain brings heat.{theft}"

    def play(self, table: Table, move: Corner, cost: Cost) -> None:
        table.pay(PATRON, ESCROW, cost.purse)
        heat.record(table, "funding", cost.heat, about=move.good, witness=move.target)

    def offer(self, table: Table, move: Corner, creature: str) -> Offer:
        answers = ("refuse",) if feelings.is_wronged(table, move.target) else ("accept", "refuse")
        return Offer(topic="corner", answers=answers, amount=move.amount, good=move.good)

    def settle(self, table: Table, move: Corner, answers: Sequence[str]) -> None:
        (answer,) = answers
        qty, cost = size(table, move) if answer == "accept" else (0, 0)
        table.pay(ESCROW, EXCHANGE, cost)
        table.pay(ESCROW, PATRON, move.amount - cost)
        if not qty:
            return
        due = table.world.turn + table.rules.corner.turns
        table.world.hoards[move.good] = Hoard(keeper=move.target, qty=qty, cost=cost, due=due)
        table.world.supply[move.good] += qty
        _move_by_hand(table, move.good, impact(table, qty))
        table.emit(CornerOpenedEvent, creature=move.target, good=move.good, qty=qty, cost=cost)

    def desk(self, table: Table, free: int) -> Desk:
        least, most = table.rules.corner.min_amount, table.rules.corner.max_amount
        return Desk(
            pitch="Fund a hoard: bet that a price will rise.",
            draft=Corner(
                target=controls.by_liking(table)[0],
                good=controls.foreseen_good(table, rising=True),
                amount=controls.half_of(free, least, most),
            ),
            controls=(
                controls.creature(table),
                controls.good(table.rules.goods),
                controls.number("amount", "Pebbles", least, most),
            ),
        )


def kept_by(table: Table, creature: str) -> str | None:
    hoards = table.world.hoards
    return next((good for good in hoards if hoards[good].keeper == creature), None)


def impact(table: Table, qty: int) -> int:
    """The percent by which buying or selling this much moves the price."""
    return min(30, qty // table.rules.corner.units_per_percent)


def size(table: Table, move: Corner) -> tuple[int, int]:
    """The units that the pebbles buy, and their cost: halfway up the rise that they cause."""
    mark = table.world.marks[move.good]
    each = mark * (200 + impact(table, move.amount * 100 // mark)) // 200
    qty = move.amount * 100 // each
    return qty, -(-qty * each // 100)


def fetches(table: Table, good: str) -> int:
    qty = table.world.hoards[good].qty
    return table.value(good, qty) * (200 - impact(table, qty)) // 200


def gain_on_selling(table: Table, good: str) -> int:
    """The Patron's, after the keeper's share."""
    gain = fetches(table, good) - table.world.hoards[good].cost
    return gain - max(0, gain * (100 - table.rules.corner.share) // 100)


def heat_on_selling(table: Table, good: str) -> int:
    rules, gain = table.rules.corner, gain_on_selling(table, good)
    warmth = rules.win_heat + gain // rules.gain_per_heat if gain > 0 else 0
    return claims.excused(table, good, warmth)


def _move_by_hand(table: Table, good: str, percent: int) -> None:
    before = table.world.marks[good]
    table.move_price(good, percent)
    table.own_up(good, before)


def _unload(table: Table, good: str) -> tuple[Hoard, int]:
    proceeds = fetches(table, good)
    hoard = table.world.hoards.pop(good)
    table.world.supply[good] -= hoard.qty
    _move_by_hand(table, good, -impact(table, hoard.qty))
    return hoard, table.pay(EXCHANGE, PATRON, proceeds)


def sell(table: Table, good: str) -> None:
    gain, warmth = gain_on_selling(table, good), heat_on_selling(table, good)
    hoard, proceeds = _unload(table, good)
    table.pay(PATRON, hoard.keeper, proceeds - hoard.cost - gain)
    table.emit(CornerSoldEvent, creature=hoard.keeper, good=good, gain=gain)
    if warmth:
        feelings.feel(table, hoard.keeper, "partnered")
        heat.record(table, "corner", warmth, gain=gain, about=good, witness=hoard.keeper)


def abscond(table: Table, keeper: str) -> None:
    """The keeper sells early, and keeps a part."""
    if good := kept_by(table, keeper):
        _, proceeds = _unload(table, good)
        taken = table.pay(PATRON, keeper, proceeds * table.rules.corner.abscond_takes // 100)
        table.emit(BetrayalEvent, creature=keeper, victim=PATRON, amount=taken)
        dealt(table, keeper, "absconded", taken)


def keep(table: Table, fired: Legend | None) -> None:
    """A hoard is sold when a legend lifts its good or its time is up. Until then it rots."""
    for good in sorted(table.world.hoards):
        hoard = table.world.hoards[good]
        if (fired and fired.rising and fired.good == good) or table.world.turn >= hoard.due:
            sell(table, good)
        else:
            rotten = living.spoiled(table, good, hoard.qty, "hoard")
            hoard.qty -= rotten
            table.world.supply[good] -= rotten
            table.note("rot", good)
