"""Creating, reading, forking, saving and deleting runs."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Response

from ttw_orchestrator.api.caller import Asking, Caller, IdempotencyKey, json_response
from ttw_orchestrator.jobs.admission import budget_spent
from ttw_orchestrator.runs import creation
from ttw_orchestrator.runs.creation import NewFork, NewRun
from ttw_orchestrator.runs.turns import view_of
from ttw_orchestrator.storage.archive import Created, Page
from ttw_orchestrator.storage.records import Once
from ttwcore.contracts.base import Refusal
from ttwcore.contracts.patron import PatronView
from ttwcore.run.export import Export
from ttwcore.run.soundness import check_sound
from ttwcore.scenarios import WOOD, load_setup

router = APIRouter(prefix="/v1", tags=["runs"])


async def _created_before(caller: Caller, once: Once | None) -> Created | None:
    """A repeat costs no quota."""
    if not caller.is_operator:
        caller.orchestrator.quota.check_open()
    first = await caller.orchestrator.archive.recall(once)
    if first is None and not caller.is_operator:
        caller.orchestrator.quota.take(caller.request.client.host if caller.request.client else "")
    return first


async def _install(caller: Caller, export: Export, once: Once | None) -> Created:
    orchestrator = caller.orchestrator
    created = await orchestrator.archive.install(export, once, orchestrator.council.turn_deadline_s)
    run, engines = await orchestrator.store.load(created.id), set(export.header.cast.values())
    if export.header.scenario == WOOD:
        engines.add(orchestrator.council.narrator_engine)
    else:
        orchestrator.foreman.follow(run)
    if not (run.state.finished or budget_spent(orchestrator.council, run)):
        await orchestrator.registry.wake(engines)
    return created


@router.post("/runs", status_code=201)
async def create_run(
    caller: Asking, body: NewRun | None = None, key: IdempotencyKey = None
) -> Created:
    """Starts a run at turn 0, and wakes its engines."""
    body = body or NewRun()
    once = caller.once_to_create(key, body)
    if first := await _created_before(caller, once):
        return first
    earlier = None
    if body.resume:
        earlier = await Caller(caller.request, body.resume.token).run(body.resume.id)
    export = await asyncio.to_thread(creation.new_run, body, caller.orchestrator.council, earlier)
    if earlier:
        kept = await caller.orchestrator.store.texts(
            earlier.id, creation.carried_refs(export.header)
        )
        export = export.model_copy(update={"texts": export.texts | kept})
    return await _install(caller, export, once)


@router.get("/runs")
async def list_runs(
    caller: Asking,
    after: Annotated[str | None, Query(max_length=64, description="A page's `next`.")] = None,
    limit: Annotated[int, Query(ge=1, le=500)] = 50,
) -> Page:
    """For the operator. The newest first."""
    caller.require_operator()
    return await caller.orchestrator.archive.page(after, limit)


@router.get("/runs/{id}", response_model=PatronView)
async def read_run(id: str, caller: Asking) -> Response:
    """The Patron's view."""
    run = await caller.orchestrator.turns.finish_if_overdue(await caller.run(id))
    return json_response(view_of(run))


@router.delete("/runs/{id}", status_code=204)
async def delete_run(id: str, caller: Asking) -> None:
    await caller.orchestrator.archive.delete(await caller.run(id))


@router.post("/runs/{id}/forks", status_code=201)
async def fork_run(id: str, body: NewFork, caller: Asking, key: IdempotencyKey = None) -> Created:
    """A new, unscored run that starts where this one stood as `turn` closed."""
    run, once = await caller.run(id), caller.once_to_create(key, body)
    if first := await _created_before(caller, once):
        return first
    parent = await caller.orchestrator.archive.export(run.id)
    return await _install(
        caller, creation.new_fork(body, run.id, parent, caller.orchestrator.council), once
    )


@router.get("/runs/{id}/export", response_model=None)
async def export_run(id: str, caller: Asking) -> Response:
    """The whole run. A story holds its deck, so its own token gets it only after the ending."""
    run = await caller.run(id)
    if run.header.scenario == WOOD and not (caller.is_operator or run.state.finished):
        raise Refusal("an export reveals the deck; finish the story, or use the operator's token")
    return json_response(await caller.orchestrator.archive.export(run.id))


@router.post("/imports", status_code=201)
async def import_run(body: Export, caller: Asking, key: IdempotencyKey = None) -> Created:
    """For the operator. Stores an exported run under a new id and token."""
    caller.require_operator()
    once = caller.once_to_create(key, body)
    if first := await caller.orchestrator.archive.recall(once):
        return first
    await asyncio.to_thread(check_sound, load_setup(body.header), body)
    # Somebody else's file must not write to this forge.
    header = body.header.model_copy(update={"mirror": False})
    return await _install(caller, body.model_copy(update={"header": header}), once)
