"""Health, metrics, engines and the catalogue."""

import contextlib
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from ttw_orchestrator import metrics
from ttw_orchestrator.api.caller import Asking
from ttw_orchestrator.errors import Problem
from ttw_orchestrator.jobs.admission import budget_spent
from ttw_orchestrator.wiring import Orchestrator
from ttwcore.contracts.base import Contract
from ttwcore.contracts.jobs import EngineState
from ttwcore.mesh import subjects
from ttwcore.mesh.bus import BUS_ERRORS
from ttwcore.scenarios import wood_rules

router = APIRouter(tags=["operations"])


class EngineReport(Contract):
    state: EngineState
    reason: str | None
    model: str
    workers: int
    queue: int
    fallback_rate: float


class SeatReport(Contract):
    engine: str
    model: str
    state: EngineState


class CouncilReport(Contract):
    seats: dict[str, SeatReport]
    engines: dict[str, str]
    """Each engine that a fork could be cast on, with its model."""
    tokens: int
    token_budget: int | None
    budget_spent: bool


@router.get("/healthz")
async def alive() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/readyz")
async def ready(request: Request) -> dict[str, str]:
    """200 when Redis and NATS both answer."""
    orchestrator: Orchestrator = request.app.state.orchestrator
    await orchestrator.store.redis.ping()
    if not orchestrator.bus.client.is_connected:
        raise Problem(503, "NATS cannot be reached", 1)
    return {"status": "ok"}


@router.get("/metrics", response_class=PlainTextResponse)
async def read_metrics(request: Request) -> Response:
    with contextlib.suppress(*BUS_ERRORS):
        for name, report in (await _engines(request.app.state.orchestrator)).items():
            metrics.QUEUE_DEPTH.labels(name).set(report.queue)
            metrics.WORKERS.labels(name).set(report.workers)
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


@router.get("/v1/engines")
async def list_engines(caller: Asking) -> dict[str, EngineReport]:
    """For the operator. Asking wakes nothing."""
    caller.require_operator()
    return await _engines(caller.orchestrator)


@router.get("/v1/runs/{id}/council")
async def read_council(id: str, caller: Asking) -> CouncilReport:
    """Who runs on which model in this run, and whether it is awake. Asking wakes nothing."""
    run, orchestrator = await caller.run(id), caller.orchestrator
    council = orchestrator.council
    seats = {unit: council.seat(unit, run.header.cast) for unit in run.header.cast}
    models = {name: council.engine(name).model for name in council.engine_names}
    return CouncilReport(
        seats={
            unit: SeatReport(
                engine=name, model=models[name], state=orchestrator.registry.state(name)[0]
            )
            for unit, name in (seats | {"narrator": council.narrator_engine}).items()
        },
        engines=models,
        tokens=run.tokens,
        token_budget=council.token_budget,
        budget_spent=budget_spent(council, run),
    )


@router.get("/v1/legends")
async def list_legends() -> list[dict[str, Any]]:
    """The catalogue, not the deck."""
    return [
        {"key": key, "rising": legend.rising, **legend.model_dump(exclude={"move"})}
        for key, legend in wood_rules().legends.items()
    ]


async def _engines(orchestrator: Orchestrator) -> dict[str, EngineReport]:
    reports = {}
    for name in orchestrator.council.engine_names:
        state, reason = orchestrator.registry.state(name)
        queues = (subjects.market(name), subjects.work(name))
        reports[name] = EngineReport(
            state=state,
            reason=reason,
            model=orchestrator.council.engine(name).model,
            workers=len(orchestrator.registry.workers(name)),
            queue=sum([await orchestrator.bus.depth(queue) for queue in queues]),
            fallback_rate=metrics.fallback_rate(name),
        )
    return reports
