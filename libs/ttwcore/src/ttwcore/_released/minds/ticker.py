from ttwcore.wording._entries import Copy
from ttwcore.wording.ticker import TICKER_LINES, News, gather, narrate

__all__ = ["TICKER_LINES", "Copy", "News", "gather", "narrate"]
