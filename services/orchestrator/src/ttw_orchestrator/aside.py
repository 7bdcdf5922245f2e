"""Heavy work, away from the event loop on which every run's turn waits."""

import os
import sys
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from anyio import CapacityLimiter, to_process, to_thread
from anyio.lowlevel import RunVar

from ttwcore.contracts.base import BadInput

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

BULKY_BYTES = 1_000_000
SWITCH_S = 0.0002
"""The loop waits this long for a busy thread each time that it wakes. Python's own is 5 ms."""
_THREADS: RunVar[CapacityLimiter] = RunVar("threads")
_PROCESSES: RunVar[CapacityLimiter] = RunVar("processes")


async def aside(function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """In a thread. Two work at once, so that one long piece holds up no other."""
    sys.setswitchinterval(SWITCH_S)
    return await to_thread.run_sync(function, *arguments, limiter=_lanes(_THREADS, 2))


async def apart(size: int, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Work on `size` bytes. If they are many, it is done in a process of low priority.

    A thread would not do, since one call into a JSON library keeps the interpreter to itself.
    """
    if size < BULKY_BYTES:
        return await aside(function, *arguments)
    return await to_process.run_sync(_politely, function, arguments, limiter=_lanes(_PROCESSES, 1))


def _lanes(held: RunVar[CapacityLimiter], count: int) -> CapacityLimiter:
    if (lanes := held.get(None)) is None:
        held.set(lanes := CapacityLimiter(count))
    return lanes


def _politely(function: Callable[[*Arguments], T], arguments: tuple[*Arguments]) -> T:
    os.nice(10 - min(10, os.nice(0)))
    try:
        return function(*arguments)
    except BadInput as error:
        # Its subclasses take other arguments, and so cannot be unpickled.
        raise BadInput(str(error)) from None
