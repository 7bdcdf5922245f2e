from ttwcore.contracts.creature import Offer
from ttwcore.contracts.moves import Lend
from ttwcore.wood.moves.lend import (
    LendRule,
    collect,
    collect_arrears,
    is_acceptable,
    is_beholden,
    is_usury,
    owes_patron,
    top_rate,
)
from ttwcore.wood.table import Table

__all__ = [
    "collect",
    "collect_arrears",
    "is_acceptable",
    "is_beholden",
    "is_usury",
    "lend",
    "offer",
    "owes_patron",
    "top_rate",
]


def offer(table: Table, move: Lend) -> Offer:
    return LendRule().offer(table, move, move.target)


def lend(table: Table, move: Lend, answer: str) -> None:
    LendRule().settle(table, move, [answer])
