"""Each run's share of a queue of board jobs.

A queue is first come, first served. A run has only its share in it, and its next job joins at the
back when one is done, so runs take turns.
"""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator
from weakref import WeakValueDictionary

from ttw_orchestrator.jobs.owed import CURATIONS_AT_ONCE, CurationTask, JobTask, Round, WorkTask
from ttw_orchestrator.jobs.workers import WorkerRegistry
from ttw_orchestrator.storage.records import Run
from ttwcore.engines.council import Council

CURATOR = ""
"""Stands for the curator's queue among the engines' names."""


class QueueShares:
    def __init__(self, council: Council, workers: WorkerRegistry) -> None:
        self._council, self._workers = council, workers
        self._taken: Counter[tuple[str, str]] = Counter()
        self._curating: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def take(self, run: Run, round_: Round) -> bool:
        """Whether a round may start now. If it does, `give_back` must follow."""
        if (queue := _queue_of(run, round_)) is None:
            return True
        if self._taken[run.life, queue] >= self._share(queue):
            return False
        self._taken[run.life, queue] += 1
        return True

    def give_back(self, run: Run, round_: Round) -> None:
        if (queue := _queue_of(run, round_)) is not None:
            self._taken[run.life, queue] -= 1
            if not self._taken[run.life, queue]:
                del self._taken[run.life, queue]

    @contextlib.asynccontextmanager
    async def turn_of(self, run: Run, task: JobTask) -> AsyncIterator[None]:
        """A story's curations are all in one round, so they wait for their share inside it."""
        if isinstance(task, CurationTask):
            async with self._curating.setdefault(run.life, asyncio.Semaphore(CURATIONS_AT_ONCE)):
                yield
        else:
            yield

    def _share(self, queue: str) -> int:
        """Of an engine, as much as its workers do at once, so that a run alone is no slower."""
        if queue == CURATOR:
            return CURATIONS_AT_ONCE
        slots = sum(worker.slots for worker in self._workers.workers(queue))
        is_seated = queue in self._council.engine_names
        return slots or (self._council.engine(queue).concurrency if is_seated else 1)


def _queue_of(run: Run, round_: Round) -> str | None:
    """Only a workshop's rounds are counted. Each is one task."""
    task = None if run.state.setup.terms else round_.tasks[0]
    if task is None or task.skip:
        return None
    return task.engine if isinstance(task, WorkTask) else CURATOR
