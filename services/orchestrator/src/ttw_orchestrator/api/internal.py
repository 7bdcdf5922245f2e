"""What other services read and write, with the service token."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Response

from ttw_orchestrator.api.caller import Asking, json_response
from ttw_orchestrator.errors import Problem
from ttw_orchestrator.jobs.admission import budget_spent
from ttwcore.contracts.base import TextRef
from ttwcore.contracts.narration import Scenes

router = APIRouter(prefix="/internal/runs/{id}", include_in_schema=False)
SCENES_PAGE = 50
EVENTS_PAGE = 2000


@router.get("/scenes")
async def untold_scenes(
    id: str, caller: Asking, after: Annotated[int, Query(ge=0)] = 0
) -> Response:
    run, orchestrator = await caller.run_for_service(id), caller.orchestrator
    told, latest = after or await orchestrator.logs.told(run), run.state.snapshot.turn
    untold = Scenes(
        scenes=tuple(
            await orchestrator.logs.scenes(run.id, told + 1, min(latest, told + SCENES_PAGE))
        ),
        latest=latest,
        engine=orchestrator.council.narrator_engine,
        budget_spent=budget_spent(orchestrator.council, run),
    )
    return json_response(untold)


@router.get("/public")
async def public_view(
    id: str, caller: Asking, after: Annotated[int, Query(ge=0)] = 0
) -> dict[str, Any]:
    """The public events past a cursor, which is for asking again and not for showing."""
    run = await caller.run_for_service(id)
    count = max(0, min(EVENTS_PAGE, run.events - after))
    return {
        "scenario": run.header.scenario,
        "mirror": run.header.mirror,
        "version": run.version,
        "turn": run.state.snapshot.turn,
        "finished": run.state.finished,
        "events": await caller.orchestrator.logs.public_events(run.id, after, count)
        if count
        else [],
        "cursor": after + count,
        "more": after + count < run.events,
    }


@router.post("/texts")
async def store_texts(id: str, texts: Annotated[list[str], Body()], caller: Asking) -> list[str]:
    return await caller.orchestrator.store.store_texts(await caller.run_for_service(id), texts)


@router.post("/texts/read")
async def read_texts(
    id: str, refs: Annotated[list[TextRef], Body()], caller: Asking
) -> dict[str, str]:
    texts = await caller.orchestrator.store.texts((await caller.run_for_service(id)).id, refs)
    if texts.keys() != set(refs):
        raise Problem(404, "the run has no such text")
    return texts
