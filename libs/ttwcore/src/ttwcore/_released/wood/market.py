from ttwcore.wood.market.trading import buy_lots, sell_lots, trade

__all__ = ["buy_lots", "sell_lots", "trade"]
