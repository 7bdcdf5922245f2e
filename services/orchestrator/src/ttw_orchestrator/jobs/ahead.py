"""Tells engines what the next turn would ask of them, were it played now.

It is only a hint. Nothing waits for it or is committed from it, so a lost one costs only time.
"""

import asyncio
import logging
import time

from ttw_orchestrator.jobs.owed import seated
from ttw_orchestrator.storage.records import Run
from ttwcore.contracts.creature import MarketJob
from ttwcore.engines.council import Council
from ttwcore.mesh import subjects
from ttwcore.mesh.messaging import BUS_ERRORS, MessageBus
from ttwcore.run.inputs import OpenTurn
from ttwcore.run.step import step

log = logging.getLogger(__name__)

SETTLE_S = 0.02
"""The player's answer goes out first, and a burst of commands makes one hint."""
FRESH_S = 5


class ThinkAhead:
    def __init__(self, council: Council, bus: MessageBus) -> None:
        self._council, self._bus = council, bus
        self._engines = set(filter(council.thinks_ahead, council.engines))
        self._due: dict[str, asyncio.Task[None]] = {}

    def follow(self, run: Run) -> None:
        """The run has changed. A hint that has not yet gone out is dropped."""
        if stale := self._due.pop(run.life, None):
            stale.cancel()
        state = run.state
        if self._engines and state.setup.terms and not (state.finished or state.snapshot.turn_open):
            self._due[run.life] = asyncio.create_task(self._hint(run))

    async def _hint(self, run: Run) -> None:
        await asyncio.sleep(SETTLE_S)
        try:
            opened, _ = step(run.state, OpenTurn(turn=run.state.snapshot.turn + 1))
            for engine, views in seated(run, opened, self._council).items():
                if engine in self._engines:
                    name, deadline = (
                        f"{run.life}:ahead:{run.version}:{engine}",
                        time.time() + FRESH_S,
                    )
                    job = MarketJob(id=name, run=run.id, deadline=deadline, views=views)
                    await self._bus.store(subjects.ahead(engine).subject, job, name)
        except BUS_ERRORS as error:
            log.info("no hint for %s: %r", run.id, error)
        finally:
            if self._due.get(run.life) is asyncio.current_task():
                del self._due[run.life]
