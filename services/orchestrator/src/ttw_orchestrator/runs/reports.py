"""How the servers and the engines are. Asking wakes nothing."""

import asyncio
import contextlib

from prometheus_client import generate_latest

from ttw_orchestrator import metrics
from ttw_orchestrator.errors import Problem
from ttw_orchestrator.jobs.owed import budget_spent
from ttw_orchestrator.jobs.workers import WorkerRegistry
from ttw_orchestrator.runs.hearing import Hearing
from ttw_orchestrator.runs.readiness import Readiness
from ttw_orchestrator.storage.records import Run
from ttwcore.contracts.api import CouncilReport, EngineReport, SeatReport
from ttwcore.engines.council import Council
from ttwcore.mesh import subjects
from ttwcore.mesh.messaging import BUS_ERRORS, MessageBus

DEPTHS_S = 2


class StatusReports:
    def __init__(
        self,
        council: Council,
        bus: MessageBus,
        readiness: Readiness,
        workers: WorkerRegistry,
        hearing: Hearing,
    ) -> None:
        self._council, self._bus, self._workers = council, bus, workers
        self._readiness, self._hearing = readiness, hearing
        self._losses_counted = 0

    async def check_ready(self) -> dict[str, str]:
        """Raises if the mesh cannot play."""
        outages = await self._readiness.outages()
        detail = ". ".join(map(str, outages))
        if any(outage.cause.stops_play for outage in outages):
            raise Problem(503, detail, 1)
        return {"status": "degraded", "detail": detail} if outages else {"status": "ok"}

    async def metrics(self) -> bytes:
        """It answers in time during an outage, which is when it is needed."""
        await self._readiness.outages()
        metrics.BUS_LOSSES.inc(self._bus.losses - self._losses_counted)
        self._losses_counted = self._bus.losses
        for name in self._council.engine_names:
            metrics.WORKERS.labels(name).set(len(self._workers.workers(name)))
        with contextlib.suppress(*BUS_ERRORS):
            async with asyncio.timeout(DEPTHS_S):
                for name, report in ({} if self._bus.outage else await self.engines()).items():
                    metrics.QUEUE_DEPTH.labels(name).set(report.queue)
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
