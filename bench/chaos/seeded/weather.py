"""Draws the faults. Every step that a process takes outside itself asks here first."""

import asyncio
import contextvars
import hashlib
import random
from collections import Counter
from collections.abc import Callable, Sequence
from enum import StrEnum

ACK_WAIT_S = 2
ABOUT = contextvars.ContextVar("about", default="upkeep")
"""What the running task is at work on, such as talk."""


class Blow(StrEnum):
    CRASH_BEFORE = "crash before a step"
    CRASH_AFTER = "crash after a step"
    DROP = "drop a call or a message"
    DROP_ANSWER = "drop the answer to a call that took effect"
    LATE = "fail a write that takes effect later"
    DELAY = "delay a call or a message"
    DELAY_ANSWER = "delay an answer"
    REPEAT = "repeat a request or a message"
    PAUSE = "pause a process"
    STORE_DOWN = "cut off the store"
    BUS_DOWN = "cut off the bus"
    LOSE_STREAMS = "lose the streams"


# The wide ones are rarer, since each costs many steps to recover from.
_ODDS = {Blow.PAUSE: 0.5, Blow.STORE_DOWN: 0.2, Blow.BUS_DOWN: 0.2, Blow.LOSE_STREAMS: 0.4}


class Weather:
    def __init__(self, seed: int, faults: int, tell: Callable[[str], None] | None) -> None:
        self.draw = random.Random(f"faults {seed}")
        self.struck: Counter[str] = Counter()
        self.during: Counter[str] = Counter()
        self._history = hashlib.sha256()
        self._left, self._tell = faults, tell
        self._rate = self.draw.choice((0.05, 0.1, 0.2))
        # A seed that lacks some kinds reaches states that the others would cut short.
        self._kinds = {kind for kind in Blow if self.draw.random() < 0.8}
        self._down_until: dict[str, float] = {}

    @property
    def is_over(self) -> bool:
        return not self._left

    @property
    def fingerprint(self) -> str:
        """A hash of every step so far, with its time and its fault."""
        return self._history.hexdigest()[:16]

    def blow(self, who: str, step: str, possible: Sequence[Blow], weight: float) -> Blow | None:
        blow, kinds = None, [kind for kind in possible if kind in self._kinds]
        if self._left and kinds and self.draw.random() < self._rate * weight:
            [blow] = self.draw.choices(kinds, [_ODDS.get(kind, 1) for kind in kinds])
            self._left -= 1
            self.struck[blow] += 1
            self.during[ABOUT.get()] += 1
        line = f"{now():10.4f} {who}: {step}" + (f"  !! {blow}" if blow else "")
        self._history.update(line.encode())
        if self._tell:
            self._tell(line)
        return blow

    def latency_s(self) -> float:
        return self.draw.uniform(0, 0.002)

    def a_while_s(self) -> float:
        """Half last a few steps. The rest may outlast the wait for an acknowledgement."""
        return self.draw.uniform(0, self.draw.choice((0.05, 2.5 * ACK_WAIT_S)))

    def cut_off(self, server: str) -> None:
        self._down_until[server] = now() + self.a_while_s()

    def is_down(self, server: str) -> bool:
        return now() < self._down_until.get(server, 0)


def now() -> float:
    return asyncio.get_running_loop().time()
