"""Picks up the jobs and notices that a crash dropped. It also expires old runs."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator, Sequence

from ttw_orchestrator.errors import Problem
from ttw_orchestrator.jobs.ownership import TurnOwnership
from ttw_orchestrator.jobs.pipeline import JobPipeline
from ttw_orchestrator.storage.archive import Archive
from ttw_orchestrator.storage.notifier import Notifier
from ttw_orchestrator.storage.records import Run
from ttw_orchestrator.storage.repository import RunRepository
from ttw_orchestrator.storage.store import STORE_ERRORS

log = logging.getLogger(__name__)

SWEEP_S = 2
DAY = 86400
EXPIRED_AT_ONCE = 100


class Sweeper:
    def __init__(
        self,
        runs: RunRepository,
        archive: Archive,
        notifier: Notifier,
        pipeline: JobPipeline,
        ownership: TurnOwnership,
        run_ttl_days: float | None,
    ) -> None:
        self._runs, self._archive, self._notifier = runs, archive, notifier
        self._pipeline, self._ownership, self._run_ttl_days = pipeline, ownership, run_ttl_days

    async def run(self, stop: asyncio.Event) -> None:
        while not stop.is_set():
            try:
                await self.sweep()
            except STORE_ERRORS as error:
                log.warning("could not sweep: %r", error)
            except Exception:
                log.exception("the sweep failed, and will be tried again")
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), SWEEP_S)

    async def sweep(self) -> None:
        awaiting = [run async for run in self._load(await self._runs.awaiting())]
        await asyncio.gather(*map(self._resume, awaiting))
        await self._repeat_notices()
        await self._expire()

    async def _load(self, ids: Sequence[str]) -> AsyncIterator[Run]:
        """One at a time, since a burst of new runs may leave thousands to look at."""
        for run_id in ids:
            try:
                run = await self._runs.load(run_id)
            except Problem:
                continue
            yield run

    async def _resume(self, run: Run) -> None:
        """An open turn is left to the request that opened it, until it is overdue."""
        opening = run.opening
        in_time = opening and time.time() < opening.deadline
        if opening and in_time and await self._ownership.is_owned(run, opening):
            return
        if not self._pipeline.advance(run):
            await self._runs.stop_awaiting(run)

    async def _repeat_notices(self) -> None:
        """Once a run has gone quiet. NATS drops the repeat of a notice that did get through."""
        until = time.time() - SWEEP_S
        quiet = await self._runs.changed(await self._runs.swept_until(), until)
        if quiet and all([await self._notifier.notify(run) async for run in self._load(quiet)]):
            await self._runs.mark_swept(until)

    async def _expire(self) -> None:
        if self._run_ttl_days is not None:
            cutoff = time.time() - self._run_ttl_days * DAY
            async for run in self._load(await self._runs.changed(0, cutoff, EXPIRED_AT_ONCE)):
                await self._archive.delete(run)
