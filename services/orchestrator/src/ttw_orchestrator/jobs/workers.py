"""The workers of each engine, as their heartbeats report them."""

import asyncio
import contextlib
import time
from collections.abc import Collection

from ttwcore.contracts.jobs import EngineState, WorkerStatus
from ttwcore.mesh import subjects
from ttwcore.mesh.messaging import BUS_ERRORS, MessageBus

SILENT_S = 7
# An engine that is up says so well within this, and then no turn is refused for its sake.
SETTLE_S = 2
_BEST_FIRST = (EngineState.READY, EngineState.WAKING, EngineState.ASLEEP, EngineState.DOWN)


class WorkerRegistry:
    def __init__(self, bus: MessageBus) -> None:
        self._bus = bus
        self._heard: dict[str, tuple[float, WorkerStatus]] = {}
        self.ever_served: set[str] = set()

    async def start(self) -> None:
        await self._bus.subscribe(subjects.STATUS, self._on_status)
        await self._bus.publish(subjects.ROLL_CALL)

    def workers(self, engine: str) -> list[WorkerStatus]:
        recent = time.monotonic() - SILENT_S
        return [one for at, one in self._heard.values() if one.engine == engine and at > recent]

    def state(self, engine: str) -> tuple[EngineState, str | None]:
        workers = self.workers(engine)
        if not workers:
            return EngineState.DOWN, "no worker is running for this engine"
        best = min(workers, key=lambda worker: _BEST_FIRST.index(worker.state))
        return best.state, best.reason

    async def wake(self, engines: Collection[str]) -> None:
        for engine in engines:
            if self.state(engine)[0] != EngineState.READY:
                with contextlib.suppress(*BUS_ERRORS):
                    await self._bus.publish(f"{subjects.WAKE}.{engine}")

    async def still_waking(self, engines: Collection[str], *, patient: bool) -> list[str]:
        """Wakes these engines, and names those that are on their way."""
        await self.wake(engines)
        give_up = time.monotonic() + (SETTLE_S if patient else SETTLE_S / 10)
        while True:
            on_the_way = (EngineState.WAKING, EngineState.ASLEEP)
            waking = [engine for engine in engines if self.state(engine)[0] in on_the_way]
            if not waking or time.monotonic() >= give_up:
                return waking
            await asyncio.sleep(0.02)

    def _on_status(self, _: str, body: bytes) -> None:
        status, now = WorkerStatus.model_validate_json(body), time.monotonic()
        heard = {key: one for key, one in self._heard.items() if one[0] > now - SILENT_S}
        if status.leaving:
            heard.pop(status.worker, None)
        else:
            self.ever_served.add(status.engine)
            heard[status.worker] = (now, status)
        # Replaced whole, since a large board's command reads it from a thread.
        self._heard = heard
