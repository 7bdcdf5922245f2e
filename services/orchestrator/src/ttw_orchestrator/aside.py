"""Heavy work, away from the event loop on which every run's turn waits."""

import os
import pickle
import sys
from collections.abc import Callable
from tempfile import TemporaryFile
from typing import TypeVar, TypeVarTuple

from anyio import CapacityLimiter, run_process, to_thread
from anyio.lowlevel import RunVar

from ttwcore.contracts.base import BadInput

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

LONG_BYTES, BULKY_BYTES = 100_000, 2_000_000
_THREADS: RunVar[CapacityLimiter] = RunVar("threads")
_LONG_THREAD: RunVar[CapacityLimiter] = RunVar("long thread")
_PROCESSES: RunVar[CapacityLimiter] = RunVar("processes")


async def aside(function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """In a thread. Two work at once, so that one long piece holds up no other."""
    return await to_thread.run_sync(function, *arguments, limiter=_lanes(_THREADS, 2))


async def in_lane(size: int, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Work on `size` bytes, in a thread. Long pieces queue apart, so no step waits behind them."""
    if size < LONG_BYTES:
        return await aside(function, *arguments)
    return await to_thread.run_sync(function, *arguments, limiter=_lanes(_LONG_THREAD, 1))


async def apart(size: int, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Work on `size` bytes. If they are many, it is done in a process of low priority.

    A thread would not do, since one call into a JSON library keeps the interpreter to itself.
    The process ends with the work, and so gives its memory back.
    """
    if size < BULKY_BYTES:
        return await in_lane(size, function, *arguments)
    async with _lanes(_PROCESSES, 1):
        with TemporaryFile() as asked, TemporaryFile() as answered:
            await to_thread.run_sync(pickle.dump, (function, arguments), asked)
            asked.seek(0)
            argv = [sys.executable, "-P", "-m", __name__]
            await run_process(argv, stdin=asked, stdout=answered, stderr=None)
            answered.seek(0)
            result: T | BadInput = await to_thread.run_sync(pickle.load, answered)
    if isinstance(result, BadInput):
        raise result
    return result


def _lanes(held: RunVar[CapacityLimiter], count: int) -> CapacityLimiter:
    if (lanes := held.get(None)) is None:
        held.set(lanes := CapacityLimiter(count))
    return lanes


def _work_apart() -> None:
    os.nice(10)
    function, arguments = pickle.load(sys.stdin.buffer)
    try:
        result = function(*arguments)
    except BadInput as error:
        # Its subclasses take other arguments, and so cannot be unpickled.
        result = BadInput(str(error))
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _work_apart()
