from ttwcore.contracts.creature import Offer
from ttwcore.contracts.moves import Corner
from ttwcore.wood.moves.corner import (
    CornerRule,
    abscond,
    fetches,
    gain_on_selling,
    heat_on_selling,
    impact,
    keep,
    kept_by,
    sell,
    size,
)
from ttwcore.wood.table import Table

__all__ = [
    "abscond",
    "fetches",
    "fund",
    "gain_on_selling",
    "heat_on_selling",
    "impact",
    "keep",
    "kept_by",
    "offer",
    "sell",
    "size",
]


def offer(table: Table, move: Corner) -> Offer:
    return CornerRule().offer(table, move, move.target)


def fund(table: Table, move: Corner, answer: str) -> None:
    CornerRule().settle(table, move, [answer])
