"""What creatures need, the orders that they may place, and the auction that clears them."""

from typing import TYPE_CHECKING

from ttwcore._released import moved_from

if not TYPE_CHECKING:
    __getattr__ = moved_from(__name__, "buy_lots", "sell_lots", "trade")
