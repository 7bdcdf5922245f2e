"""The orders that a creature may place, their clearing, and the drift of reference prices."""

from collections.abc import Mapping

from ttwcore.contracts.creature import CreatureView, Decision, Lot
from ttwcore.contracts.events.market import MarketEvent, Trade
from ttwcore.wood.market import auction, living
from ttwcore.wood.market.auction import Order
from ttwcore.wood.society import feelings, pacts
from ttwcore.wood.table import Table
from ttwcore.wood.world import COMMONS


def _share(price: int, percent: int) -> int:
    return max(1, (price * percent + 50) // 100)


def buy_lots(table: Table, name: str, lacks: tuple[str, ...]) -> tuple[Lot, ...]:
    """Never its own product, and never more than it can pay for."""
    market, stock = table.rules.market, table.world.creatures[name].stock
    lots = []
    for good, rules in table.rules.goods.items():
        if good == table.makes(name) or stock[good] >= market.full_at:
            continue
        price = table.price(good)
        level = price * 100 // rules.price
        limit = _share(price, market.urgent_bid if good in lacks else market.bid)
        wanted = market.lot - (level >= market.dear) + (level <= market.cheap)
        if qty := min(wanted, table.world.accounts[name] // limit):
            lots.append(Lot(good=good, qty=qty, limit=limit))
    return tuple(lots)


def sell_lots(table: Table, name: str) -> tuple[Lot, ...]:
    """What it holds beyond its own needs."""
    market, stock = table.rules.market, table.world.creatures[name].stock
    lots = []
    for good, held in stock.items():
        own = good == table.makes(name)
        spare = held - (living.need(table, good) if own else market.lot)
        if spare > 0:
            ask = market.pact_ask if own and pacts.ally(table, name) else market.ask
            limit = _share(table.price(good), ask)
            lots.append(Lot(good=good, qty=min(spare, market.sell_lot), limit=limit))
    return tuple(lots)


def trade(
    table: Table, views: Mapping[str, CreatureView], decisions: Mapping[str, Decision]
) -> None:
    bids: dict[str, list[Order]] = {good: [] for good in table.rules.goods}
    asks: dict[str, list[Order]] = {good: [] for good in table.rules.goods}
    # Drawn afresh each turn, so that no seat and no quick model is first in the queue.
    for name in sorted(views, key=lambda name: table.draw(2**32, "queue", name)):
        view, decision = views[name], decisions[name]
        for book, lots, chosen in (
            (bids, view.buys, decision.buy),
            (asks, view.sells, decision.sell),
        ):
            for lot in lots:
                if lot.good == chosen:
                    book[chosen].append(Order(name, lot.qty, lot.limit))
    trades = []
    for good in table.rules.goods:
        trades += _clear(table, good, bids[good], asks[good])
    table.emit(MarketEvent, trades=tuple(trades))


def _clear(table: Table, good: str, bids: list[Order], asks: list[Order]) -> list[Trade]:
    market, price, maker = table.rules.market, table.price(good), table.maker(good)
    unfilled = sum(order.qty for order in bids) - sum(order.qty for order in asks)
    pedlar_bid = _share(price, market.pedlar_bid)
    depth = min(market.pedlar_depth, table.world.accounts[COMMONS] // pedlar_bid)
    pedlar_ask = Order(COMMONS, market.pedlar_depth, _share(price, market.pedlar_ask) + 1)
    if maker not in table.present():
        # The pedlar fills an exile's stall, so that removing a maker corners nothing.
        pedlar_ask = Order(COMMONS, market.stand_in_depth, max(price, pedlar_bid + 1))
        unfilled = min(unfilled, 0)
    cleared = auction.clear([*bids, Order(COMMONS, depth, pedlar_bid)], [*asks, pedlar_ask], price)

    trades = []
    # The pedlar's purse is the clearing house: buyers pay in before sellers are paid.
    for side, sign, fills in (("buy", 1, cleared.bought), ("sell", -1, cleared.sold)):
        for name, qty in fills.items():
            if name == COMMONS:
                continue
            payer, payee = (name, COMMONS) if sign > 0 else (COMMONS, name)
            table.pay(payer, payee, qty * cleared.price)
            table.bring(name, good, sign * qty)
            if sign > 0 and maker and maker in cleared.sold:
                feelings.warm_by_trade(table, name, maker)
            trades.append(Trade(creature=name, side=side, good=good, qty=qty, price=cleared.price))
    _drift(table, good, unfilled)
    return trades


def _drift(table: Table, good: str, unfilled: int) -> None:
    market = table.rules.market
    table.move_price(good, max(-market.drift_cap, min(unfilled * market.drift, market.drift_cap)))
    mark = table.world.marks[good]
    gap = table.rules.goods[good].price * 100 - mark
    table.set_mark(good, mark + gap * market.reversion // 100)
    if left := int(table.world.swayed.pop(good, 0) * (100 - market.reversion) / 100):
        table.world.swayed[good] = left
