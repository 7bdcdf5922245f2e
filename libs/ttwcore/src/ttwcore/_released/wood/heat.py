from ttwcore.wood.court.heat import (
    PAPERS,
    confide,
    cool,
    is_watched,
    overheard,
    record,
    warm,
    witnessed,
)

__all__ = ["PAPERS", "confide", "cool", "is_watched", "overheard", "record", "warm", "witnessed"]
