"""Events, traces and narration."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Annotated

import orjson
from fastapi import APIRouter, Header, Query, Response
from fastapi.responses import StreamingResponse
from sse_starlette import EventSourceResponse, ServerSentEvent

from ttw_orchestrator.api.caller import Asking, json_response
from ttw_orchestrator.errors import NoSuchRun, Problem
from ttw_orchestrator.storage.store import STORE_ERRORS
from ttw_orchestrator.wiring import Orchestrator
from ttwcore.contracts.narration import Narration

router = APIRouter(prefix="/v1/runs/{id}", tags=["feeds"])

Cursor = Annotated[int, Query(ge=0, le=2**40)]
MAX_EVENTS = 100_000
STREAM_PAGE = 500
# A nudge is lost when NATS restarts, so a stream also looks by itself.
LOOK_S = 2
STALLED_S = 30


@router.get("/events", response_model=None)
async def read_events(
    id: str,
    caller: Asking,
    after: Cursor = 0,
    limit: Annotated[int, Query(ge=1, le=MAX_EVENTS)] = MAX_EVENTS,
    narration: Annotated[bool, Query(description="Streams `narration` events too.")] = False,
    last_event_id: Annotated[int | None, Header(ge=0, le=2**40)] = None,
) -> Response:
    """A JSON list or, with `Accept: text/event-stream`, a live stream."""
    run, orchestrator = await caller.run(id), caller.orchestrator
    if "text/event-stream" not in caller.request.headers.get("accept", ""):
        return json_response(
            b"[%b]" % b",".join(await orchestrator.logs.events(run.id, after, limit))
        )
    if (
        orchestrator.notifier.streams() >= orchestrator.settings.max_streams
        or orchestrator.notifier.streams(run.id) >= orchestrator.settings.max_streams_per_run
    ):
        raise Problem(429, "too many event streams are open; close one, or poll", 5)
    told = await orchestrator.logs.told(run) if narration else None
    stream = _follow(
        orchestrator, run.id, last_event_id or after, told, caller.request.app.state.stop
    )
    return EventSourceResponse(stream, send_timeout=STALLED_S)


async def _follow(
    orchestrator: Orchestrator, run_id: str, after: int, told: int | None, stop: asyncio.Event
) -> AsyncIterator[ServerSentEvent]:
    # When the store is away the stream ends, and the reader comes back with Last-Event-ID.
    with (
        orchestrator.notifier.listening(run_id) as changed,
        contextlib.suppress(NoSuchRun, *STORE_ERRORS),
    ):
        while not stop.is_set():
            changed.clear()
            run = await orchestrator.store.load(run_id)
            while after < run.events and (
                page := await orchestrator.logs.events(run_id, after, STREAM_PAGE)
            ):
                for event in page:
                    after += 1
                    yield ServerSentEvent(event.decode(), id=str(after))
            if told is not None and (stored := await orchestrator.logs.told(run)) > told:
                for entry in await orchestrator.logs.narration(run, told, stored - told):
                    told = entry.turn
                    yield ServerSentEvent(entry.model_dump_json(), event="narration")
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), LOOK_S)


@router.get("/traces", response_class=StreamingResponse)
async def read_traces(
    id: str,
    caller: Asking,
    last: Annotated[int | None, Query(ge=1, le=10_000, description="Only so many commits.")] = None,
) -> Response:
    """JSON Lines: a row for each decision or model call."""
    run = await caller.run(id)
    rows = (
        orjson.dumps(row) + b"\n" async for row in caller.orchestrator.logs.traces(run.id, last)
    )
    return StreamingResponse(rows, media_type="application/x-ndjson")


@router.get("/narration")
async def read_narration(
    id: str, caller: Asking, after: Cursor = 0, limit: Annotated[int, Query(ge=1, le=1000)] = 1000
) -> list[Narration]:
    """A headline, and on an eventful turn a line of dialogue, for each turn past `after`."""
    return await caller.orchestrator.logs.narration(await caller.run(id), after, limit)
