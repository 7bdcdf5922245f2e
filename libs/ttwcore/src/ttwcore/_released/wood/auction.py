from ttwcore.wood.market.auction import Clearing, Order, clear

__all__ = ["Clearing", "Order", "clear"]
