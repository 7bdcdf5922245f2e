"""An event loop that never waits, and the time and the randomness that follow from a seed."""

import asyncio
import contextlib
import random
import selectors
import threading
import time
from collections.abc import Callable, Iterator
from pkgutil import resolve_name
from typing import Any
from unittest import mock

from cachetools import TTLCache

EPOCH = 1_800_000_000
TICK_S = 1e-6
"""The least that a pass of the loop takes, so that waiting for a deadline gets there."""


async def _on_the_loop(function: Callable[..., Any], *args: Any, **_options: Any) -> Any:
    """In place of a thread, which would finish when it pleased."""
    await asyncio.sleep(0)
    return function(*args)


class VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self) -> None:
        self._now = 0.0
        selector = selectors.DefaultSelector()
        selector.select = self._skip
        super().__init__(selector)

    def time(self) -> float:
        return self._now

    def run_in_executor(self, executor: Any, function: Callable[..., Any], *args: Any) -> Any:
        return self.create_task(_on_the_loop(function, *args))

    def _skip(self, timeout: float | None = None) -> list[Any]:
        if timeout is None:
            raise RuntimeError("every task waits for another")
        self._now += max(timeout, TICK_S)
        return []


@contextlib.contextmanager
def seeded_world(loop: VirtualLoop, seed: int) -> Iterator[None]:
    """This thread's clocks become the loop's, and its ids and tokens come from the seed."""
    thread, entropy = threading.get_ident(), random.Random(f"ids {seed}")
    seeded = {
        "time.monotonic": loop.time,
        "time.time": lambda: EPOCH + loop.time(),
        "os.urandom": entropy.randbytes,
        "random._urandom": entropy.randbytes,
        "anyio.to_thread.run_sync": _on_the_loop,
    }

    def here(fake: Callable[..., Any], real: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *a, **k: (fake if threading.get_ident() == thread else real)(*a, **k)

    with contextlib.ExitStack() as patches:
        for name, fake in seeded.items():
            patches.enter_context(mock.patch(name, here(fake, resolve_name(name))))
        # It took the real clock as its default when it was imported.
        timer = (time.monotonic, None)
        patches.callback(setattr, TTLCache.__init__, "__defaults__", TTLCache.__init__.__defaults__)
        TTLCache.__init__.__defaults__ = timer
        yield
