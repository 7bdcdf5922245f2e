"""Health, metrics, engines and the catalogue."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST

from ttw_orchestrator.api.caller import Asking
from ttw_orchestrator.wiring import Orchestrator
from ttwcore.contracts.api import CouncilReport, EngineReport, LegendEntry
from ttwcore.contracts.scenario import ScenarioView

router = APIRouter(tags=["operations"])


@router.get("/healthz")
async def alive() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/readyz")
async def ready(request: Request) -> dict[str, str]:
    """503 with the cause if the mesh cannot play. `degraded`, with a `detail`, if a part ails."""
    return await _orchestrator(request).reports.check_ready()


@router.get("/metrics", response_class=PlainTextResponse)
async def read_metrics(request: Request) -> Response:
    return Response(await _orchestrator(request).reports.metrics(), media_type=CONTENT_TYPE_LATEST)


@router.get("/v1/engines")
async def list_engines(caller: Asking) -> dict[str, EngineReport]:
    """For the operator. Asking wakes nothing."""
    caller.require_operator()
    return await caller.orchestrator.reports.engines()


@router.get("/v1/runs/{id}/council")
async def read_council(id: str, caller: Asking) -> CouncilReport:
    """Who runs on which model in this run, and whether it is awake. Asking wakes nothing."""
    return caller.orchestrator.reports.council(
        await caller.run(id), for_operator=caller.is_operator
    )


@router.get("/v1/legends")
async def list_legends(request: Request) -> list[LegendEntry]:
    """The catalogue of the scenario that new stories get by default. It is not the deck."""
    return list(_orchestrator(request).scenarios.default.view.legends)


@router.get("/v1/runs/{id}/scenario")
async def read_scenario(id: str, caller: Asking) -> ScenarioView:
    """The cast, goods and legends of this run. They never change."""
    return await caller.orchestrator.scenarios.of_run(await caller.run(id))


def _orchestrator(request: Request) -> Orchestrator:
    """For the routes that take no token, and so have no caller."""
    orchestrator: Orchestrator = request.app.state.orchestrator
    return orchestrator
