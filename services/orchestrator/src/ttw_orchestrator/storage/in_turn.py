"""Work on a large board leaves the event loop, and each run does one piece of it at a time."""

import asyncio
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from ttw_orchestrator.aside import aside
from ttw_orchestrator.storage.records import Run

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

LARGE_BOARD = 150
"""In nodes, edges and listed sources. Below it, a step costs less than the way to a thread."""
_TURNS: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


def is_large(run: Run) -> bool:
    return (run.state.snapshot.graph or run.state.setup.board).parts > LARGE_BOARD


async def in_turn(
    run: Run, function: Callable[[*Arguments], T], *arguments: *Arguments, heavy: bool = False
) -> T:
    """With `heavy`, it leaves the loop whatever the size of the board."""
    if not (heavy or is_large(run)):
        return function(*arguments)
    async with _TURNS.setdefault(run.life, asyncio.Lock()):
        return await aside(function, *arguments)
