"""What to buy and sell: each order is tried, and the next few nights are lived through."""

from functools import partial

from ttwcore.contracts.creature import NONE, CreatureView, Lot
from ttwcore.wood.market import living, trading
from ttwcore.wood.table import Table
from ttwcore.wood.world import COMMONS
from ttwlab._teacher.daydream import Daydream

NIGHTS = 3
FOODS_IN_A_MEAL = 2
"""Fewer make a hungry night."""


def trades(dream: Daydream) -> dict[str, str]:
    """Of equal orders it takes none, and then the cheapest good."""
    view = dream.view
    sells = {lot.good: dream.gain(partial(_sell, view, lot)) for lot in view.sells}
    buys = {NONE: dream.gain(partial(_live_on, view, None))} | {
        lot.good: dream.gain(partial(_live_on, view, lot))
        for lot in _cheapest_first(view, view.buys)
    }
    sells = {NONE: 0} | sells
    return {"buy": max(buys, key=buys.__getitem__), "sell": max(sells, key=sells.__getitem__)}


def _cheapest_first(view: CreatureView, lots: tuple[Lot, ...]) -> list[Lot]:
    return sorted(lots, key=lambda lot: (view.prices[lot.good], lot.good))


def _sell(view: CreatureView, lot: Lot, table: Table) -> None:
    table.pay(COMMONS, view.name, lot.qty * lot.limit)
    table.bring(view.name, lot.good, -lot.qty)


def _live_on(view: CreatureView, lot: Lot | None, table: Table) -> None:
    """After today it buys only what that night calls for.

    Orders fill at the going price, but fuel that is left until the last night costs its full bid.
    """
    name = view.name
    table.world.creatures = {name: table.world.creatures[name]}
    for night in range(NIGHTS):
        if lot:
            is_in_haste = night and not table.rules.goods[lot.good].food
            table.pay(
                name, COMMONS, lot.qty * (lot.limit if is_in_haste else view.prices[lot.good])
            )
            table.bring(name, lot.good, lot.qty)
        living.pass_the_night(table)
        table.world.turn += 1
        # It earns as it goes, which keeps an empty purse from deciding the later nights.
        table.pay(COMMONS, name, table.rules.market.lot * max(view.prices.values()))
        lot = _wanted_tonight(view, table)


def _wanted_tonight(view: CreatureView, table: Table) -> Lot | None:
    stock, goods = table.world.creatures[view.name].stock, table.rules.goods
    is_fed = sum(goods[good].food for good, held in stock.items() if held) >= FOODS_IN_A_MEAL
    for lot in _cheapest_first(view, trading.buy_lots(table, view.name, ())):
        is_short = stock[lot.good] < living.need(table, lot.good)
        if is_short and not (goods[lot.good].food and is_fed):
            return lot
    return None
