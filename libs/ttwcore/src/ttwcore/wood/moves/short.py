"""Shorts against the exchange, with margin, margin calls and their own profit and loss."""

from collections.abc import Sequence

from ttwcore.contracts.desk import Desk
from ttwcore.contracts.events.moves import KillingEvent, MarginCallEvent, ShortClosedEvent
from ttwcore.contracts.moves import AnyMove, Cost, Short
from ttwcore.contracts.names import PATRON
from ttwcore.wood._intrigue import claims
from ttwcore.wood.court import heat
from ttwcore.wood.moves import controls
from ttwcore.wood.moves.rule import MoveRule, Outlook, both_ways, needs_reputation
from ttwcore.wood.society import feelings
from ttwcore.wood.table import Table
from ttwcore.wood.world import EXCHANGE, MARGIN, Position


class ShortRule(MoveRule[Short]):
    section, priced_by = "short", "qty"

    def cost(self, table: Table, move: Short) -> Cost:
        return Cost(purse=margin_for(table, move) + fee_for(table, move))

    def conflict(self, table: Table, move: Short, queued: Sequence[AnyMove]) -> str | None:
        return both_ways(move.good, table.world.hoards, queued)

    def obstacle(self, table: Table, move: Short, turn: int) -> str | None:
        rules, held = table.rules.short, table.world.shorts.get(move.good)
        if move.leverage not in rules.leverage:
            return f"leverage: the exchange allows at most {max(rules.leverage)}"
        if move.leverage > top_leverage(table):
            needed = rules.leverage[move.leverage]
            return needs_reputation(table, f"leverage {move.leverage}", needed)
        if move.qty > (room := rules.max_qty - (held.qty if held else 0)):
            return f"qty: the exchange lends {rules.max_qty} of a good; you can short {room} more"
        return None

    def outlook(self, table: Table, move: Short) -> Outlook:
        value, rules = table.value(move.good, move.qty), table.rules.short
        held = table.world.shorts.get(move.good, Position())
        position = Position(
            qty=held.qty + move.qty,
            proceeds=held.proceeds + value,
            margin=held.margin + margin_for(table, move),
        )
        return (
            f"You gain {value // 10} for each 10% fall in {move.good}, until you cover.",
            f"Margin call at {call_price(table, position)}, which costs "
            f"{rules.call_reputation} reputation. {rules.carry}% a turn to hold. A "
            f"well-timed win brings {rules.win_heat} heat, "
            f"plus 1 per {rules.gain_per_heat} gained."
            + " You have pushed this price up, so any win counts."
            * table.is_pumped(move.good),
        )

    def play(self, table: Table, move: Short, cost: Cost) -> None:
        sell(table, move)

    def desk(self, table: Table, free: int) -> Desk:
        rules, good = table.rules.short, controls.foreseen_good(table, rising=False)
        leverage = min(2, top_leverage(table))
        qty = max(1, min(free * leverage // 2 // max(1, table.price(good)), rules.max_qty // 2))
        return Desk(
            pitch="Bet that a price will fall.",
            draft=Short(good=good, qty=qty, leverage=leverage),
            controls=(
                controls.good(table.rules.goods),
                controls.number("qty", "Units", 1, rules.max_qty),
                controls.number("leverage", "Leverage", 1, max(rules.leverage), "x"),
            ),
        )


def top_leverage(table: Table) -> int:
    allowed = table.rules.short.leverage.items()
    return max(leverage for leverage, needs in allowed if table.patron.reputation >= needs)


def margin_for(table: Table, move: Short) -> int:
    return -(-table.value(move.good, move.qty) // move.leverage)


def fee_for(table: Table, move: Short) -> int:
    return max(1, table.discounted(table.value(move.good, move.qty) * table.rules.short.fee // 100))


def equity(table: Table, good: str) -> int:
    """What closing the position would give back. Below zero, what it would cost."""
    position = table.world.shorts[good]
    return position.margin + position.proceeds - table.value(good, position.qty)


def profit(table: Table, good: str) -> int:
    position = table.world.shorts[good]
    return equity(table, good) - position.margin - position.fees


def heat_on_closing(table: Table, good: str) -> int:
    rules, gain = table.rules.short, profit(table, good)
    suspicious = gain > 0 and table.world.shorts[good].timed
    warmth = rules.win_heat + gain // rules.gain_per_heat if suspicious else 0
    return claims.excused(table, good, warmth)


def call_price(table: Table, position: Position) -> int:
    """The price at which equity falls under the maintenance level."""
    per_unit = position.qty * (100 + table.rules.short.maintenance)
    return -(-(position.margin + position.proceeds) * 100 // per_unit)


def sell(table: Table, move: Short) -> None:
    position = table.world.shorts.setdefault(move.good, Position())
    position.timed |= table.is_pumped(move.good)
    position.qty += move.qty
    position.proceeds += table.value(move.good, move.qty)
    position.margin += table.pay(PATRON, MARGIN, margin_for(table, move))
    position.fees += table.pay(PATRON, EXCHANGE, fee_for(table, move))


def close(table: Table, good: str, cause: str) -> None:
    back, gain, warmth = equity(table, good), profit(table, good), heat_on_closing(table, good)
    position = table.world.shorts.pop(good)
    table.pay(MARGIN, EXCHANGE, position.margin)
    table.pay(EXCHANGE, PATRON, back)
    table.charge(EXCHANGE, max(0, -back))
    table.patron.short_profit += gain
    table.emit(ShortClosedEvent, good=good, qty=position.qty, profit=gain, cause=cause)
    if warmth:
        maker = table.maker(good)
        table.emit(KillingEvent, good=good, maker=table.spokesman(good), gain=gain)
        if maker:
            feelings.feel(table, maker, "shorted")
        heat.record(table, "short", warmth, gain=gain, about=good, witness=maker)


def mark_to_market(table: Table) -> None:
    """Takes the turn's carry from each margin, and closes a position that has too little left."""
    rules = table.rules.short
    for good in sorted(table.world.shorts):
        position = table.world.shorts[good]
        owed = table.value(good, position.qty)
        carry = table.pay(MARGIN, EXCHANGE, min(position.margin, -(-owed * rules.carry // 100)))
        position.margin -= carry
        position.fees += carry
        table.note("carry", good)
        if equity(table, good) * 100 < owed * rules.maintenance:
            table.emit(
                MarginCallEvent, good=good, maker=table.spokesman(good), loss=-profit(table, good)
            )
            table.repute(-rules.call_reputation)
            close(table, good, "margin_call")
