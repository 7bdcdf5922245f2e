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
    """By hash, those written since the run was last forked. The rest are in its `layers`."""
    answers: str
    narration: str


def layer(name: str) -> str:
    """Texts that forks share, which never change, and how many `holders` they have."""
    return f"ttw:layer:{name}"


def staged(name: str, part: str) -> str:
    """A part of a large run that is still being written. It expires unless it is finished."""
    return f"ttw:staged:{name}:{part}"


def keys_of(run_id: str) -> Keys:
    return Keys(*(f"ttw:run:{run_id}:{part}" for part in Keys._fields))
