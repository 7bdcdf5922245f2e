"""One life of one service: the tasks that die with it, and each step that it takes outside."""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import dataclass
from typing import Any

from bench.chaos.seeded.weather import Blow, Weather, now
from ttwcore.mesh._memory import MemoryServer

CURRENT: contextvars.ContextVar["SimulatedProcess"] = contextvars.ContextVar("process")
ANYWHERE = (
    *(Blow.CRASH_BEFORE, Blow.CRASH_AFTER, Blow.PAUSE, Blow.DELAY, Blow.DELAY_ANSWER),
    *(Blow.STORE_DOWN, Blow.BUS_DOWN, Blow.LOSE_STREAMS),
)
CALL = (*ANYWHERE, Blow.DROP, Blow.DROP_ANSWER)


@dataclass(frozen=True)
class Step:
    name: str
    server: str
    error: Callable[[], Exception] | None
    """What the caller gets when the step fails. None: it gets no answer, and is not told."""
    blows: Sequence[Blow] = CALL
    weight: float = 1
    """Steps that only poll are many, and are struck less often."""


class SimulatedProcess:
    def __init__(self, name: str, weather: Weather, bus: MemoryServer) -> None:
        self.name, self.weather, self._bus = name, weather, bus
        self.died = asyncio.Event()
        self._tasks: dict[asyncio.Task[Any], None] = {}
        """In the order of their making, which a set would lose."""
        self._paused_until = 0.0

    @staticmethod
    def task_factory(loop: Any, work: Any, **options: Any) -> asyncio.Task[Any]:
        task = asyncio.Task(work, loop=loop, **options)
        if owner := CURRENT.get(None):
            owner._tasks[task] = None
            task.add_done_callback(owner._tasks.pop)
        return task

    def inside(self, function: Callable[..., Any], *args: Any) -> Any:
        """Calls it as this process, which then owns the tasks that it makes."""
        context = contextvars.copy_context()
        context.run(CURRENT.set, self)
        return context.run(function, *args)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        return self.inside(asyncio.create_task, work)

    def crash(self) -> None:
        """As SIGKILL: its `finally` blocks run, but can take no step."""
        self.died.set()
        for task in self._tasks:
            task.cancel()

    @property
    def paused_s(self) -> float:
        return max(0, self._paused_until - now())

    async def take(self, step: Step, effect: Callable[[], Awaitable[Any]]) -> Any:
        await self._wait(self.weather.latency_s())
        if self.weather.is_down(step.server):
            return self._fail(step)
        match blow := self.weather.blow(self.name, step.name, step.blows, step.weight):
            case Blow.CRASH_BEFORE:
                self.crash()
            case Blow.PAUSE:
                self._paused_until = now() + self.weather.a_while_s()
            case Blow.STORE_DOWN | Blow.BUS_DOWN:
                self.weather.cut_off("store" if blow is Blow.STORE_DOWN else "bus")
            case Blow.LOSE_STREAMS:
                self._bus.lose_streams()
                self.weather.cut_off("bus")
            case Blow.DROP:
                return self._fail(step)
            case Blow.LATE:
                self.later(effect)
                return self._fail(step)
        if blow:
            await self._wait(self.weather.a_while_s() if blow is Blow.DELAY else 0)
        result = await effect()
        match blow:
            case Blow.CRASH_AFTER:
                self.crash()
            case Blow.DROP_ANSWER:
                return self._fail(step)
            case Blow.DELAY_ANSWER:
                await self._wait(self.weather.a_while_s())
        await self._wait(self.weather.latency_s())
        return result

    def later(self, effect: Callable[[], Awaitable[Any]]) -> None:
        """It is on the wire, so it outlives this process."""

        async def arrive(after_s: float) -> None:
            await asyncio.sleep(after_s)
            await effect()

        contextvars.Context().run(asyncio.ensure_future, arrive(self.weather.a_while_s()))

    async def _wait(self, seconds: float) -> None:
        if not self.died.is_set():
            await asyncio.sleep(seconds + self.paused_s)
        if self.died.is_set():
            raise asyncio.CancelledError

    @staticmethod
    def _fail(step: Step) -> None:
        if step.error:
            raise step.error()
