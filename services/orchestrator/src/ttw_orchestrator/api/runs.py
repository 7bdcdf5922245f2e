"""Creating, reading, forking, saving and deleting runs."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Path, Query, Response

from ttw_orchestrator.api.caller import Asking, IdempotencyKey, json_response
from ttw_orchestrator.api.gate import GatedRoute
from ttwcore.contracts.api import Created, NewFork, NewRun, Restored, RunList
from ttwcore.contracts.patron import PatronView
from ttwcore.run.export import Export

router = APIRouter(prefix="/v1", tags=["runs"], route_class=GatedRoute)


@router.post("/runs", status_code=201)
async def create_run(
    caller: Asking, body: NewRun | None = None, key: IdempotencyKey = None
) -> Created:
    """Starts a run at turn 0, and wakes its engines."""
    body = body or NewRun()
    once = caller.once_to_create(key, body)
    return await caller.orchestrator.lifecycle.create(body, once)


@router.get("/runs")
async def list_runs(
    caller: Asking,
    after: Annotated[str | None, Query(max_length=64, description="A page's `next`.")] = None,
    limit: Annotated[int, Query(ge=1, le=500)] = 50,
) -> RunList:
    """For the operator. The newest first."""
    caller.require_operator()
    return await caller.orchestrator.lifecycle.page(after, limit)


@router.get("/runs/{id}", response_model=PatronView)
async def read_run(id: str, caller: Asking) -> Response:
    """The Patron's view."""
    return json_response(await caller.orchestrator.turns.view(await caller.run(id)))


@router.delete("/runs/{id}", status_code=204)
async def delete_run(id: str, caller: Asking) -> None:
    await caller.orchestrator.lifecycle.delete(await caller.run(id))


@router.post("/runs/{id}/forks", status_code=201)
async def fork_run(id: str, body: NewFork, caller: Asking, key: IdempotencyKey = None) -> Created:
    """A new, unscored run that starts where this one stood as `turn` closed."""
    run, once = await caller.run(id), caller.once_to_create(key, body)
    return await caller.orchestrator.lifecycle.fork(run, body, once)


@router.get("/runs/{id}/export", response_model=None)
async def export_run(id: str, caller: Asking) -> Response:
    """The whole run. A story holds its deck, so its own token gets it only after the ending."""
    run, lifecycle = await caller.run(id), caller.orchestrator.lifecycle
    return json_response(await lifecycle.export(run, for_operator=caller.is_operator))


@router.post("/imports", status_code=201)
async def import_run(
    caller: Asking, body: Export | None = None, key: IdempotencyKey = None
) -> Created:
    """For the operator. Stores an exported run under a new id and token."""
    # `body` is for the OpenAPI document. The gate has set the bytes aside.
    whole, lifecycle = caller.request.state.whole_run, caller.orchestrator.lifecycle
    return await lifecycle.import_run(whole, caller.key_to_create(key))


@router.get("/backups/{id}", response_model=None)
async def back_up_run(id: str, caller: Asking) -> Response:
    """For the operator. The run as it is stored, with the hash of its token and its keys."""
    caller.require_operator()
    return json_response(await caller.orchestrator.lifecycle.back_up(await caller.run(id)))


@router.put("/backups/{id}")
async def restore_run(
    id: Annotated[str, Path(pattern="^[0-9a-z]{1,64}$")],
    caller: Asking,
    body: Annotated[dict[str, Any] | None, Body()] = None,
) -> Restored:
    """For the operator. Replays what a GET gave, and stores it under its own id and token."""
    return await caller.orchestrator.lifecycle.restore(id, caller.request.state.whole_run)
