from ttwcore.wood.moves.short import (
    call_price,
    close,
    equity,
    fee_for,
    heat_on_closing,
    margin_for,
    mark_to_market,
    profit,
    sell,
    top_leverage,
)

__all__ = [
    "call_price",
    "close",
    "equity",
    "fee_for",
    "heat_on_closing",
    "margin_for",
    "mark_to_market",
    "profit",
    "sell",
    "top_leverage",
]
