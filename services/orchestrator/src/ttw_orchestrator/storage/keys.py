"""Where a run lives in the store. This layout is part of the storage format."""

from typing import NamedTuple

CREATED = "ttw:created"
"""Every run, as `milliseconds:id`, for listing."""
CHANGED = "ttw:changed"
"""Every run by the time of its last commit, for notices and expiry."""
AWAITING = "ttw:awaiting"
"""The runs that are owed jobs, and for a moment those that have just had their narration."""
SWEPT = "ttw:swept"
"""The time up to which every notice is known to have been sent."""


class Keys(NamedTuple):
    head: str
    """A hash: version, header, latest snapshot and counters."""
    inputs: str
    events: str
    marks: str
    """For each turn, the lengths of `inputs` and `events` as it closed."""
    snapshots: str
    """For each turn, its snapshot, compressed."""
    traces: str
    """For each commit that has any, its rows, compressed."""
    texts: str
    answers: str
    narration: str


def keys_of(run_id: str) -> Keys:
    return Keys(*(f"ttw:run:{run_id}:{part}" for part in Keys._fields))
