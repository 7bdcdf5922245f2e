"""How the servers and the engines are. Asking wakes nothing."""

import contextlib

from prometheus_client import generate_latest

from ttw_orchestrator import metrics
from ttw_orchestrator.errors import Problem
from ttw_orchestrator.jobs.owed import budget_spent
from ttw_orchestrator.jobs.workers import WorkerRegistry
from ttw_orchestrator.runs.hearing import Hearing
from ttw_orchestrator.storage.records import Run
from ttw_orchestrator.storage.store import Store
from ttwcore.contracts.api import CouncilReport, EngineReport, SeatReport
from ttwcore.engines.council import Council
from ttwcore.mesh import subjects
from ttwcore.mesh.messaging import BUS_ERRORS, MessageBus


class StatusReports:
    def __init__(
        self,
        council: Council,
        bus: MessageBus,
        store: Store,
        workers: WorkerRegistry,
        hearing: Hearing,
    ) -> None:
        self._council, self._bus, self._store, self._workers = council, bus, store, workers
        self._hearing = hearing

    async def check_ready(self) -> None:
        await self._store.ping()
        if not self._bus.is_connected:
            raise Problem(503, "NATS cannot be reached", 1)

    async def metrics(self) -> bytes:
        with contextlib.suppress(*BUS_ERRORS):
            for name, report in (await self.engines()).items():
                metrics.QUEUE_DEPTH.labels(name).set(report.queue)
                metrics.WORKERS.labels(name).set(report.workers)
        return generate_latest()

    async def engines(self) -> dict[str, EngineReport]:
        reports = {}
        for name in self._council.engine_names:
            state, reason = self._workers.state(name)
            queues = (
                subjects.market(name),
                subjects.work(name),
                subjects.talk(name),
                subjects.patron(name),
            )
            workers = self._workers.workers(name)
            faults = (one.last_fault for one in workers if one.last_fault)
            reports[name] = EngineReport(
                state=state,
                reason=reason,
                model=self._council.engine(name).model,
                workers=len(workers),
                queue=sum([await self._bus.depth(queue) for queue in queues]),
                fallback_rate=metrics.fallback_rate(name),
                params_b=self._council.engine(name).size_b,
                answered=sum(worker.answered for worker in workers),
                last_fault=next(faults, metrics.side_fault(name)),
                learned={key: value for one in workers for key, value in one.learned.items()},
            )
        return reports

    def council(self, run: Run, *, for_operator: bool) -> CouncilReport:
        council = self._council
        revised = run.state.snapshot.graph
        units = revised.units if revised else run.header.cast
        seats = {unit: council.seat(unit, run.cast) for unit in units}
        models = {name: council.engine(name).model for name in council.engine_names}
        return CouncilReport(
            seats={
                unit: SeatReport(
                    engine=on,
                    model=models[on],
                    state=self._workers.state(on)[0],
                    params_b=council.engine(on).size_b,
                )
                for unit, on in (seats | {"narrator": council.narrator_engine}).items()
            },
            engines=models,
            tokens=0 if run.state.keeps_secrets and not for_operator else run.tokens,
            token_budget=council.token_budget,
            budget_spent=budget_spent(council, run),
            listener=self._hearing.name,
            patrons=tuple(council.patrons),
        )
