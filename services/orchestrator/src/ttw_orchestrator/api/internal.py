"""What other services read and write, with the service token."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Response

from ttw_orchestrator.api.caller import Asking, json_response
from ttw_orchestrator.api.gate import GatedRoute
from ttwcore.contracts.base import TextRef

router = APIRouter(prefix="/internal/runs/{id}", include_in_schema=False, route_class=GatedRoute)
Cursor = Annotated[int, Query(ge=0)]


@router.get("/scenes")
async def read_scenes(
    id: str, caller: Asking, after: Cursor = 0, turn: Annotated[int | None, Query(ge=1)] = None
) -> Response:
    run = await caller.run_for_service(id)
    return json_response(await caller.orchestrator.internal.scenes(run, after, turn))


@router.get("/public")
async def public_view(id: str, caller: Asking, after: Cursor = 0) -> dict[str, Any]:
    """The public events past a cursor, which is for asking again and not for showing."""
    return await caller.orchestrator.internal.public_view(await caller.run_for_service(id), after)


@router.post("/texts")
async def store_texts(id: str, texts: Annotated[list[str], Body()], caller: Asking) -> list[str]:
    return await caller.orchestrator.internal.store_texts(await caller.run_for_service(id), texts)


@router.post("/texts/read")
async def read_texts(
    id: str, refs: Annotated[list[TextRef], Body()], caller: Asking
) -> dict[str, str]:
    return await caller.orchestrator.internal.texts(await caller.run_for_service(id), refs)
