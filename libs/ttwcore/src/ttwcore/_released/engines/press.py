"""Now `ttwcore.engines.narration`."""

from ttwcore.engines.narration import by_model
from ttwcore.wording.ticker import by_ticker, ticker_copy

__all__ = ["by_model", "by_ticker", "ticker_copy"]
