"""Decides whether work may begin, so that overload is refused and never played on instinct."""

import contextlib
import math
from collections import Counter
from collections.abc import Collection, Iterator

from ttw_orchestrator import metrics
from ttw_orchestrator.errors import Problem
from ttw_orchestrator.jobs.owed import Round, WorkTask, budget_spent
from ttw_orchestrator.jobs.workers import WorkerRegistry
from ttw_orchestrator.storage.records import Run
from ttwcore.board.owed import Owed
from ttwcore.contracts.chat import INSTINCT
from ttwcore.contracts.jobs import BUDGET_SPENT
from ttwcore.engines.client import Fault
from ttwcore.engines.council import Council
from ttwcore.mesh.messaging import MessageBus

# Of the deadline, the part that a job may expect to spend in its queue. The rest is for the job
# itself, and for the turns that other replicas let in.
QUEUE_SHARE = 1 / 3
# Of board jobs, for each slot, while nothing is known of an engine's speed.
UNTIMED_ROUNDS = 2


class Admission:
    def __init__(
        self, bus: MessageBus, council: Council, registry: WorkerRegistry, max_open_turns: int
    ) -> None:
        self._bus, self._council, self._registry = bus, council, registry
        self._max_open_turns = max_open_turns
        self._turns = 0
        self._jobs: Counter[str] = Counter()

    async def stand_ins(self, run: Run, engines: Collection[str], wait: bool) -> dict[str, str]:
        """The engines that instinct must play for, with the reason. Raises if the player waits."""
        if outage := self._bus.outage:
            raise self._refuse("bus", 503, f"{outage}; try again shortly", 1)
        models = [name for name in engines if not self._council.engine(name).is_instinct]
        if budget_spent(self._council, run):
            return dict.fromkeys(models, BUDGET_SPENT)
        waking = await self._registry.still_waking(models, patient=wait)
        if waking and wait:
            mend = f'try again, or send "wait": false to play this turn on {INSTINCT}'
            raise self._refuse("waking", 503, f"waking: {', '.join(waking)}; {mend}", 3)
        return dict.fromkeys(waking, str(Fault.WAKING))

    async def why_mute(self, run: Run, engine: str) -> str | None:
        """Why instinct must answer the Patron for this engine, since talk waits for nothing."""
        reason = (await self.stand_ins(run, [engine], wait=False)).get(engine)
        if reason is None and not self._registry.workers(engine):
            return self._registry.state(engine)[1]
        return reason

    @contextlib.contextmanager
    def place(self, engines: Collection[str]) -> Iterator[None]:
        """Holds a place in each engine's queue while a turn is played."""
        if self._turns >= self._max_open_turns:
            raise self._refuse("full", 429, "too many turns are being played; try again", 1)
        for engine in engines:
            self._check_room(engine)
        self._turns += 1
        self._jobs.update(engines)
        try:
            yield
        finally:
            self._turns -= 1
            self._jobs.subtract(engines)

    def check_work(self, before: Run, after: Run, of_others: Collection[Round]) -> None:
        """In a run with no turns, refuses a command that would send a job to a full queue.

        All of the run's own jobs count, but of other runs only those that have been sent.
        """
        if after.state.setup.terms or after.host.guest:
            return
        tasks = (task for one in of_others if not one.opening for task in one.tasks)
        queued = Counter(task.engine for task in tasks if isinstance(task, WorkTask))
        own = self._engines_of_work(before)
        queued.update(own.values())
        for job, engine in self._engines_of_work(after).items():
            if job not in own:
                self._check_work_room(engine, queued[engine])

    def _engines_of_work(self, run: Run) -> dict[Owed, str]:
        return {
            job: self._council.seat(job.unit, run.cast)
            for job in run.state.owed
            if job.unit and not job.instinct
        }

    def _check_work_room(self, engine: str, jobs: int) -> None:
        patience_s = self._council.work_deadline_s * QUEUE_SHARE
        job_s = max((worker.work_s for worker in self._registry.workers(engine)), default=0)
        self._check_wait(engine, jobs, job_s or patience_s / UNTIMED_ROUNDS, patience_s)

    def _check_room(self, engine: str) -> None:
        workers = self._registry.workers(engine)
        job_s = max((worker.job_s for worker in workers), default=0)
        patience_s = self._council.turn_deadline_s * QUEUE_SHARE
        if not job_s and not (workers and self._council.engine(engine).is_instinct):
            # Nothing is known yet of its speed, so one round of jobs may wait and no more.
            job_s = patience_s
        self._check_wait(engine, self._jobs[engine], job_s, patience_s)

    def _check_wait(self, engine: str, jobs: int, job_s: float, patience_s: float) -> None:
        slots = sum(worker.slots for worker in self._registry.workers(engine))
        if jobs // (slots or self._council.engine(engine).concurrency) * job_s > patience_s:
            detail = f"the engine {engine} has a full queue; try again, or add workers"
            raise self._refuse("queue", 429, detail, max(1, math.ceil(min(job_s, 10))))

    @staticmethod
    def _refuse(cause: str, status: int, detail: str, retry_after_s: int) -> Problem:
        metrics.TURNS_REFUSED.labels(cause).inc()
        return Problem(status, detail, retry_after_s)
