"""A call auction: every order for a good clears at once and at one price."""

from collections.abc import Sequence
from typing import NamedTuple


class Order(NamedTuple):
    trader: str
    qty: int
    limit: int


class Clearing(NamedTuple):
    price: int
    bought: dict[str, int]
    sold: dict[str, int]


def clear(bids: Sequence[Order], asks: Sequence[Order], reference: int) -> Clearing:
    """The price that trades most, and of those the nearest to the reference.

    The keenest orders fill first. Equal ones fill in the order given.
    """

    def volume(price: int) -> int:
        demand = sum(order.qty for order in bids if order.limit >= price)
        return min(demand, sum(order.qty for order in asks if order.limit <= price))

    candidates = sorted({reference, *(order.limit for order in (*bids, *asks))})
    price = max(candidates, key=lambda price: (volume(price), -abs(price - reference)))
    traded = volume(price)
    return Clearing(
        price,
        _fill(sorted(bids, key=lambda order: -order.limit), traded),
        _fill(sorted(asks, key=lambda order: order.limit), traded),
    )


def _fill(orders: Sequence[Order], left: int) -> dict[str, int]:
    fills = {}
    for order in orders:
        if qty := min(order.qty, left):
            fills[order.trader] = qty
            left -= qty
    return fills
