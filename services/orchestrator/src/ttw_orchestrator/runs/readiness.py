"""Whether the mesh can play, found out by trying: a write to Redis, and one to JetStream."""

import asyncio
import math
import shutil
import time
from pathlib import Path

from ttw_orchestrator import metrics
from ttw_orchestrator.jobs.workers import WorkerRegistry
from ttw_orchestrator.storage.batch import Batch
from ttw_orchestrator.storage.redis_pools import store_outage
from ttw_orchestrator.storage.store import STORE_ERRORS, Store
from ttwcore.contracts.jobs import EngineState
from ttwcore.engines.council import Council
from ttwcore.mesh import subjects
from ttwcore.mesh._outages import (
    DAMAGE_MARK,
    FULL_DISK_BYTES,
    LOW_DISK_BYTES,
    MB,
    PROBE_KEY,
    Cause,
    Outage,
)
from ttwcore.mesh.messaging import BUS_ERRORS, MessageBus

LIMIT_S = 4
GAP_S = 0.2
"""Anyone may ask, so those who ask together share one check, and checks are this far apart."""
STALLED_S = 10


class Readiness:
    def __init__(
        self,
        council: Council,
        bus: MessageBus,
        store: Store,
        workers: WorkerRegistry,
        watched_dir: Path | None,
    ) -> None:
        self._council, self._bus, self._store, self._workers = council, bus, store, workers
        self._watched_dir = watched_dir
        self._checking, self._checked_at = asyncio.Lock(), -math.inf
        self._found: list[Outage] = []
        self._untaken: dict[subjects.Queue, tuple[int, float]] = {}
        """For a queue whose jobs only wait: the place that it had reached, and since when."""

    async def outages(self) -> list[Outage]:
        asked_at = time.monotonic()
        async with self._checking:
            if self._checked_at < asked_at:
                await asyncio.sleep(max(0, self._checked_at + GAP_S - time.monotonic()))
                self._found, self._checked_at = await self._check(), time.monotonic()
                metrics.set_outages(self._found)
        return self._found

    async def _check(self) -> list[Outage]:
        disk = self._disk()
        is_full = disk is not None and disk.cause.stops_play
        store, bus = await asyncio.gather(self._try_store(write=not is_full), self._try_bus())
        # With no connection, no worker can be heard.
        is_deaf = bus is not None and bus.cause is Cause.BUS_DOWN
        return [*filter(None, (disk, store, bus)), *([] if is_deaf else self._engines())]

    def _disk(self) -> Outage | None:
        if self._watched_dir is None:
            return None
        try:
            free = shutil.disk_usage(self._watched_dir).free
        except OSError as error:
            return Outage(Cause.DISK_LOW, f"TTW_WATCHED_DIR cannot be read: {error.strerror}")
        metrics.DISK_FREE.labels("data").set(free)
        if free >= LOW_DISK_BYTES:
            return None
        cause = Cause.DISK_FULL if free < FULL_DISK_BYTES else Cause.DISK_LOW
        return Outage(cause, f"{free // MB} MB free")

    async def _try_store(self, *, write: bool) -> Outage | None:
        """A Redis that syncs every write exits when one fails, so a full disk is not tried."""
        probe = Batch()
        probe.do("SET", PROBE_KEY, 1)
        probe.do("UNLINK", PROBE_KEY)
        try:
            async with asyncio.timeout(LIMIT_S):
                await (self._store.write(probe) if write else self._store.ping())
        except STORE_ERRORS as error:
            if self._watched_dir and (self._watched_dir / DAMAGE_MARK).exists():
                return Outage(Cause.STORE_DAMAGED)
            return store_outage(error)
        return None

    async def _try_bus(self) -> Outage | None:
        try:
            async with asyncio.timeout(LIMIT_S):
                return await self._bus.examine() or await self._stalled()
        except BUS_ERRORS:
            return self._bus.outage or Outage(Cause.BUS_SILENT)

    async def _stalled(self) -> Outage | None:
        """The curator and the narrator have no heartbeat, so their queues tell of their absence."""
        for queue in (subjects.CURATION, subjects.NARRATOR):
            progress = await self._bus.progress(queue)
            if not progress.waiting or progress.in_hand:
                self._untaken.pop(queue, None)
            elif queue not in self._untaken or self._untaken[queue][0] != progress.reached:
                self._untaken[queue] = (progress.reached, time.monotonic())
        long_ago = time.monotonic() - STALLED_S
        names = [queue.durable for queue, (_, since) in self._untaken.items() if since <= long_ago]
        return Outage(Cause.QUEUE_STALLED, ", ".join(names)) if names else None

    def _engines(self) -> list[Outage]:
        names, workers = self._council.engine_names, self._workers
        unserved = [name for name in names if not workers.workers(name)]
        seated = {self._council.default_engine, *self._council.cast.values()}
        # Until the first worker comes it is ready, so that services can be started in any order.
        if seated <= set(unserved) and seated & workers.ever_served:
            return [Outage(Cause.NO_WORKERS)]
        served = (name for name in names if name not in unserved)
        down = [name for name in served if workers.state(name)[0] == EngineState.DOWN]
        found = {Cause.NO_WORKER: unserved, Cause.ENGINE_DOWN: down}
        return [Outage(cause, ", ".join(engines)) for cause, engines in found.items() if engines]
