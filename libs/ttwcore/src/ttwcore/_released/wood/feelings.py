from ttwcore.wood.society.feelings import (
    fade,
    feel,
    is_friend,
    is_hostile,
    is_wronged,
    memories,
    mood,
    remembers,
    sentiment,
    warm_by_trade,
    wording,
)

__all__ = [
    "fade",
    "feel",
    "is_friend",
    "is_hostile",
    "is_wronged",
    "memories",
    "mood",
    "remembers",
    "sentiment",
    "warm_by_trade",
    "wording",
]
