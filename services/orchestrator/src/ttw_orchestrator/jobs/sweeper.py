"""Picks up what a crash dropped: open turns, owed jobs and notices. It also expires old runs."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence

from ttw_orchestrator.errors import Problem
from ttw_orchestrator.storage import keys
from ttw_orchestrator.storage.archive import Archive
from ttw_orchestrator.storage.notifier import Notifier
from ttw_orchestrator.storage.records import Run
from ttw_orchestrator.storage.store import STORE_ERRORS, Store

log = logging.getLogger(__name__)

SWEEP_S = 2
DAY = 86400


class Sweeper:
    def __init__(
        self,
        store: Store,
        notifier: Notifier,
        archive: Archive,
        adopters: Sequence[Callable[[Run], Awaitable[None]]],
        run_ttl_days: float | None,
    ) -> None:
        self._store, self._redis, self._notifier, self._archive = (
            store,
            store.redis,
            notifier,
            archive,
        )
        self._adopters, self._run_ttl_days = adopters, run_ttl_days

    async def run(self, stop: asyncio.Event) -> None:
        while not stop.is_set():
            try:
                await self._adopt()
                await self._repeat_notices()
                await self._expire()
            except STORE_ERRORS as error:
                log.warning("could not sweep: %r", error)
            except Exception:
                log.exception("the sweep failed, and will be tried again")
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), SWEEP_S)

    async def _runs(self, ids: Sequence[bytes]) -> AsyncIterator[Run]:
        """One at a time, since a burst of new runs may leave thousands to look at."""
        for run_id in ids:
            try:
                run = await self._store.load(run_id.decode())
            except Problem:
                continue
            yield run

    async def _adopt(self) -> None:
        runs = [run async for run in self._runs(await self._redis.smembers(keys.AWAITING))]
        await asyncio.gather(*(adopt(run) for run in runs for adopt in self._adopters))

    async def _repeat_notices(self) -> None:
        """Once a run has gone quiet. NATS drops the repeat of a notice that did get through."""
        since, until = float(await self._redis.get(keys.SWEPT) or 0), time.time() - SWEEP_S
        quiet = await self._redis.zrangebyscore(keys.CHANGED, f"({since}", until)
        if quiet and all([await self._notifier.notify(run) async for run in self._runs(quiet)]):
            await self._redis.set(keys.SWEPT, until)

    async def _expire(self) -> None:
        if self._run_ttl_days is not None:
            cutoff = time.time() - self._run_ttl_days * DAY
            async for run in self._runs(
                await self._redis.zrangebyscore(keys.CHANGED, 0, cutoff, 0, 100)
            ):
                await self._archive.delete(run)
