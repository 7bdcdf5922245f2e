"""Runs that are waiting to be written: many changes become one write, and failures back off."""

import asyncio
import contextlib
import math
import time
from dataclasses import dataclass

LONGEST_BACKOFF_S = 60


def backoff_s(failures: int) -> float:
    return min(2.0 ** min(failures - 1, 16), LONGEST_BACKOFF_S)


@dataclass
class _Wait:
    due: float
    latest: float
    earliest: float = 0


class Backlog:
    """For one worker, who calls `take`, and then `done` or `failed`."""

    def __init__(self) -> None:
        self._waiting: dict[str, _Wait] = {}
        self._failures: dict[str, int] = {}
        self._taken: str | None = None
        self._added = asyncio.Event()

    def runs(self) -> list[str]:
        return sorted({*self._waiting, *filter(None, [self._taken])})

    def is_waiting(self, run: str) -> bool:
        return run in self._waiting

    def has_due(self) -> bool:
        now = time.monotonic()
        return any(wait.due <= now for wait in self._waiting.values())

    def add(self, run: str, quiet_s: float = 0, at_most_s: float = 0) -> None:
        """Due once the run has been quiet for `quiet_s`, or has waited for `at_most_s`."""
        now = time.monotonic()
        if run not in self._waiting or not quiet_s:
            self._added.set()
        wait = self._waiting.setdefault(run, _Wait(now, math.inf))
        wait.latest = min(wait.latest, now + at_most_s)
        wait.due = max(wait.earliest, min(now + quiet_s, wait.latest))

    async def take(self) -> str:
        """The run that has been due for longest."""
        while True:
            self._added.clear()
            run = min(self._waiting, key=lambda one: self._waiting[one].due, default=None)
            left = None if run is None else self._waiting[run].due - time.monotonic()
            if run is not None and left is not None and left <= 0:
                del self._waiting[run]
                self._taken = run
                return run
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._added.wait(), left)

    def done(self, run: str) -> None:
        self._taken = None
        self._failures.pop(run, None)

    def failed(self, run: str) -> float:
        """Puts the run back, and gives the seconds until its next try."""
        self._taken = None
        self._failures[run] = self._failures.get(run, 0) + 1
        delay = backoff_s(self._failures[run])
        again = time.monotonic() + delay
        self._waiting[run] = _Wait(again, again, again)
        return delay
