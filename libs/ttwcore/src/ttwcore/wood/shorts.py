"""Shorts against the exchange, with margin, margin calls and their own profit and loss."""

from ttwcore.contracts.moves import Short
from ttwcore.contracts.names import PATRON
from ttwcore.wood import feelings, heat
from ttwcore.wood.table import Table
from ttwcore.wood.world import EXCHANGE, MARGIN, Position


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
    return rules.win_heat + gain // rules.gain_per_heat if suspicious else 0


def call_price(table: Table, position: Position) -> int:
    """The price at which equity falls under the maintenance level."""
    per_unit = position.qty * (100 + table.rules.short.maintenance)
    return -(-(position.margin + position.proceeds) * 100 // per_unit)


def sell(table: Table, move: Short) -> None:
    position = table.world.shorts.setdefault(move.good, Position())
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
    table.tell("short_closed", good=good, qty=position.qty, profit=gain, cause=cause)
    if warmth:
        maker = table.maker(good)
        table.announce("killing", good=good, maker=table.spokesman(good), gain=gain)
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
        if equity(table, good) * 100 < owed * rules.maintenance:
            table.announce(
                "margin_call", good=good, maker=table.spokesman(good), loss=-profit(table, good)
            )
            table.repute(-rules.call_reputation)
            close(table, good, "margin_call")
