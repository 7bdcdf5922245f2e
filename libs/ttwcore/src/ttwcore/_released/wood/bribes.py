from ttwcore.contracts.creature import Offer
from ttwcore.contracts.moves import Bribe
from ttwcore.wood.moves.bribe import BribeRule, asking_price, is_hushed
from ttwcore.wood.table import Table

__all__ = ["asking_price", "hand_over", "is_hushed", "offer"]


def offer(table: Table, move: Bribe) -> Offer:
    return BribeRule().offer(table, move, move.target)


def hand_over(table: Table, move: Bribe, answer: str) -> None:
    BribeRule().settle(table, move, [answer])
