"""Says that a run has changed: durably to its followers, and at once to open event streams."""

import asyncio
import contextlib
import logging
from collections import defaultdict
from collections.abc import Iterator

from cachetools import TTLCache

from ttw_orchestrator.storage.records import Run
from ttwcore.contracts.jobs import Notice
from ttwcore.mesh import subjects
from ttwcore.mesh.messaging import BUS_ERRORS, MessageBus

log = logging.getLogger(__name__)

SHARED_FOR_S = 3
RUNS_REMEMBERED = 4096
GATHER_S = 0.1
"""Commits that come within this time share one signal to the other replicas."""


class Notifier:
    def __init__(self, bus: MessageBus, *, model_narrates: bool) -> None:
        """A narrator must hear of every turn, to know when the story has moved on."""
        self._bus, self._model_narrates = bus, model_narrates
        self._lately: TTLCache[str, bool] = TTLCache(RUNS_REMEMBERED, SHARED_FOR_S)
        self._listeners: dict[str, set[asyncio.Event]] = defaultdict(set)
        self._telling: dict[str, asyncio.Task[None]] = {}

    async def start(self) -> None:
        await self._bus.subscribe(subjects.CHANGED, self._on_change)

    async def notify(self, run: Run, *, followers: bool = True, deleted: bool = False) -> bool:
        """Never raises: the commit stands, and the sweeper repeats a notice that was lost."""
        try:
            await self.wake_streams(run.id)
            if followers and self._bus.is_connected:
                notice = Notice(
                    run=run.id,
                    life=run.life,
                    version=run.version,
                    turn=run.state.snapshot.turn,
                    scenario=run.header.scenario,
                    deleted=deleted,
                )
                message_id = f"{run.life}:{'gone' if deleted else run.version}"
                await self._bus.store(subjects.notice(run.id), notice, message_id)
        except BUS_ERRORS as error:
            log.warning("could not notify the followers of %s: %r", run.id, error)
            return False
        return self._bus.is_connected

    def is_worth_a_notice(self, turned: Run) -> bool:
        """Turns in quick succession share a notice. The sweeper sends one for the last."""
        if self._model_narrates or turned.state.finished:
            return True
        if turned.id in self._lately:
            return False
        self._lately[turned.id] = True
        return True

    async def wake_streams(self, run_id: str) -> None:
        """Wakes the run's open streams: here at once, and on other replicas in a moment."""
        self._wake(run_id)
        if run_id not in self._telling:
            self._telling[run_id] = asyncio.create_task(self._tell_replicas(run_id))

    async def _tell_replicas(self, run_id: str) -> None:
        await asyncio.sleep(GATHER_S)
        del self._telling[run_id]
        with contextlib.suppress(*BUS_ERRORS):
            await self._bus.publish(subjects.CHANGED, run_id.encode())

    @contextlib.contextmanager
    def listening(self, run_id: str) -> Iterator[asyncio.Event]:
        """Only a flag is set, so a reader that stalls holds nobody up and piles nothing up."""
        changed = asyncio.Event()
        self._listeners[run_id].add(changed)
        try:
            yield changed
        finally:
            self._listeners[run_id].discard(changed)
            if not self._listeners[run_id]:
                del self._listeners[run_id]

    def _on_change(self, _: str, run_id: bytes) -> None:
        self._wake(run_id.decode())

    def _wake(self, run_id: str) -> None:
        for changed in self._listeners.get(run_id, ()):
            changed.set()
