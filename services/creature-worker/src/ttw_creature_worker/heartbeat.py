"""Reports to the orchestrators that this worker lives, and how its engine is."""

import asyncio
import contextlib
import uuid
from collections.abc import AsyncIterator

from ttw_creature_worker.job_timer import JobTimer
from ttwcore.contracts.jobs import EngineState, WorkerStatus
from ttwcore.engines.council import Engine
from ttwcore.engines.watch import WatchedModel
from ttwcore.mesh import subjects
from ttwcore.mesh.messaging import BUS_ERRORS, MessageBus

BEAT_S = 2


class Heartbeat:
    def __init__(
        self,
        bus: MessageBus,
        name: str,
        engine: Engine,
        model: WatchedModel | None,
        market: JobTimer,
        work: JobTimer,
    ) -> None:
        self._bus, self._name, self._engine = bus, name, engine
        self._model, self._market, self._work = model, market, work
        self._worker = uuid.uuid4().hex
        self._due = model.changed if model else asyncio.Event()

    @contextlib.asynccontextmanager
    async def beating(self) -> AsyncIterator[None]:
        await self._bus.subscribe(subjects.ROLL_CALL, self._on_roll_call)
        await self._bus.subscribe(f"{subjects.WAKE}.{self._name}", self._on_wake)
        if self._model and not self._engine.waits_for_demand:
            self._model.wake()
        beats = asyncio.create_task(self._beat())
        try:
            yield
        finally:
            beats.cancel()
            if self._model:
                self._model.close()
            await self._send(leaving=True)

    def _on_roll_call(self, *_: object) -> None:
        self._due.set()

    def _on_wake(self, *_: object) -> None:
        if self._model:
            self._model.wake()

    async def _beat(self) -> None:
        while True:
            self._due.clear()
            await self._send()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._due.wait(), BEAT_S)

    async def _send(self, *, leaving: bool = False) -> None:
        status = WorkerStatus(
            engine=self._name,
            worker=self._worker,
            state=self._model.state if self._model else EngineState.READY,
            reason=self._model.reason if self._model else None,
            slots=self._engine.concurrency,
            job_s=self._market.seconds,
            work_s=self._work.seconds,
            leaving=leaving,
            answered=self._model.answered if self._model else 0,
            last_fault=self._model.last_fault if self._model else None,
            learned=self._model.learned if self._model else {},
        )
        with contextlib.suppress(*BUS_ERRORS):
            await self._bus.publish(subjects.STATUS, status.model_dump_json().encode())
