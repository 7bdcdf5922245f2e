"""Events, traces and narration."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from typing import Annotated

import orjson
from fastapi import APIRouter, Header, Query, Response
from fastapi.responses import StreamingResponse
from sse_starlette import EventSourceResponse, ServerSentEvent

from ttw_orchestrator.api.caller import Asking, json_response
from ttw_orchestrator.runs.feeds import News
from ttwcore.contracts.narration import Narration

router = APIRouter(prefix="/v1/runs/{id}", tags=["feeds"])

Cursor = Annotated[int, Query(ge=0, le=2**40)]
MAX_EVENTS = 100_000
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
    run, feeds = await caller.run(id), caller.orchestrator.feeds
    if "text/event-stream" not in caller.request.headers.get("accept", ""):
        return json_response(b"[%b]" % b",".join(await feeds.events(run, after, limit)))
    stop = caller.request.app.state.stop
    news = feeds.follow(run, last_event_id or after, stop, narration=narration)
    return EventSourceResponse(_as_sent(news), send_timeout=STALLED_S)


async def _as_sent(news: AsyncGenerator[News, None]) -> AsyncIterator[ServerSentEvent]:
    async with aclosing(news):
        async for item in news:
            if isinstance(item, Narration):
                yield ServerSentEvent(item.model_dump_json(), event="narration")
            else:
                yield ServerSentEvent(item[1].decode(), id=str(item[0]))


@router.get("/traces", response_class=StreamingResponse)
async def read_traces(
    id: str,
    caller: Asking,
    last: Annotated[int | None, Query(ge=1, le=10_000, description="Only so many commits.")] = None,
) -> Response:
    """JSON Lines: a row for each decision or model call."""
    run = await caller.run(id)
    rows = (orjson.dumps(row) + b"\n" async for row in caller.orchestrator.feeds.traces(run, last))
    return StreamingResponse(rows, media_type="application/x-ndjson")


@router.get("/narration")
async def read_narration(
    id: str, caller: Asking, after: Cursor = 0, limit: Annotated[int, Query(ge=1, le=1000)] = 1000
) -> list[Narration]:
    """A headline, and on an eventful turn a line of dialogue, for each turn past `after`."""
    return await caller.orchestrator.feeds.narration(await caller.run(id), after, limit)
