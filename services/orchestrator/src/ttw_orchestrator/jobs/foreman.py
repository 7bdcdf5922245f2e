"""A workshop's jobs: each goes out as soon as it is owed, and commits as soon as it is back."""

import asyncio
import logging
import time
from collections import Counter

from ttw_orchestrator.errors import NoSuchRun
from ttw_orchestrator.jobs.admission import Admission
from ttw_orchestrator.jobs.haulage import Haulage
from ttw_orchestrator.storage.records import Run
from ttw_orchestrator.storage.store import Store
from ttw_orchestrator.storage.writer import RunWriter
from ttwcore.board.owed import Owed
from ttwcore.contracts.base import Refusal
from ttwcore.engines.council import Council

log = logging.getLogger(__name__)


class Foreman:
    def __init__(
        self,
        haulage: Haulage,
        council: Council,
        store: Store,
        writer: RunWriter,
        admission: Admission,
    ) -> None:
        self._haulage, self._council, self._store, self._writer = haulage, council, store, writer
        self._tasks: dict[tuple[str, Owed], asyncio.Task[None]] = {}
        self._admission = admission
        self._jobs: Counter[str | None] = Counter()

    def admit(self, before: Run, after: Run) -> None:
        """Raises if a command would send a unit's job to a full queue."""
        if after.state.snapshot.wood is None:
            for job in set(after.state.owed) - set(before.state.owed):
                if engine := self._engine(after, job):
                    self._admission.check_work(engine, self._jobs[engine])

    def follow(self, run: Run, *, resumed: bool = False) -> None:
        if run.state.snapshot.wood is None:
            run = self._store.newest(run)
            for job in (job for job in run.state.owed if (run.id, job) not in self._tasks):
                self._jobs[self._engine(run, job)] += 1
                self._tasks[run.id, job] = asyncio.create_task(self._see_through(run, job, resumed))

    async def adopt(self, run: Run) -> None:
        self.follow(run, resumed=True)

    async def _see_through(self, run: Run, job: Owed, resumed: bool) -> None:
        deadline = time.time() + self._council.work_deadline_s
        try:
            haul = await self._haulage.fetch(run, [job], deadline, resumed=resumed)
            await self._writer.submit(run, lambda _: haul.change())
        except (Refusal, NoSuchRun):
            log.info("%s of %s is stale, or another replica delivered it first", job, run.id)
        except Exception:
            log.exception("%s of %s is still owed, and will be picked up again", job, run.id)
        finally:
            del self._tasks[run.id, job]
            self._jobs[self._engine(run, job)] -= 1

    def _engine(self, run: Run, job: Owed) -> str | None:
        """None for the curator's jobs."""
        return self._council.seat(job.unit, run.header.cast) if job.unit else None
