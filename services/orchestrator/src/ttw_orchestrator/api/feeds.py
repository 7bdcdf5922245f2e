"""Events, traces and narration."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import ExitStack, aclosing
from functools import reduce
from operator import not_, or_
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, Depends, Header, Query, Response
from fastapi.responses import StreamingResponse
from pydantic import Field, create_model
from sse_starlette import EventSourceResponse, ServerSentEvent

from ttw_orchestrator.api.caller import Asking, json_response
from ttw_orchestrator.runs.feeds import News
from ttwcore.contracts.events import EVENT_TYPES, Event
from ttwcore.contracts.narration import Narration
from ttwcore.contracts.words import Words

router = APIRouter(prefix="/v1/runs/{id}", tags=["feeds"])

Cursor = Annotated[int, Query(ge=0, le=2**40)]
MAX_EVENTS = 100_000
STALLED_S = 30


def _as_logged(model: type[Event]) -> type[Event]:
    words = Field(default=None, description="Only with `worded=true`.", exclude_if=not_)
    fields: dict[str, Any] = {"seq": (int, ...), "words": (Words | None, words)}
    return create_model(model.__name__, __base__=model, __doc__=model.__doc__, **fields)


# For the OpenAPI document alone: stored events go out as the bytes that they are.
_TYPED: Any = Annotated[
    reduce(or_, map(_as_logged, EVENT_TYPES.values())), Field(discriminator="type")
]
_EVENTS: Any = {200: {"model": list[_TYPED], "description": "The events, in order."}}


async def _until_sent() -> AsyncIterator[ExitStack]:
    with ExitStack() as held:
        yield held


@router.get("/events", response_model=None, responses=_EVENTS)
async def read_events(
    id: str,
    caller: Asking,
    held: Annotated[ExitStack, Depends(_until_sent)],
    after: Cursor = 0,
    limit: Annotated[int, Query(ge=1, le=MAX_EVENTS)] = MAX_EVENTS,
    narration: Annotated[bool, Query(description="Streams `narration` events too.")] = False,
    worded: Annotated[bool, Query(description="Adds `words` to each event of a list.")] = False,
    last_event_id: Annotated[int | None, Header(ge=0, le=2**40)] = None,
) -> Response:
    """A JSON list or, with `Accept: text/event-stream`, a live stream."""
    run, feeds = await caller.run(id), caller.orchestrator.feeds
    if "text/event-stream" not in caller.request.headers.get("accept", ""):
        events = await (feeds.worded_events if worded else feeds.events)(run, after, limit)
        return json_response(b"[%b]" % b",".join(events))
    stop = caller.request.app.state.stop
    held.enter_context(feeds.place(run, caller.address))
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
    """JSON Lines: a row for each decision or model call.

    Until the ending, the run's own token gets the private text of creatures' rows masked.
    """
    run = await caller.run(id)
    traces = caller.orchestrator.feeds.traces(run, last, for_operator=caller.is_operator)
    rows = (orjson.dumps(row) + b"\n" async for row in traces)
    return StreamingResponse(rows, media_type="application/x-ndjson")


@router.get("/narration")
async def read_narration(
    id: str, caller: Asking, after: Cursor = 0, limit: Annotated[int, Query(ge=1, le=1000)] = 1000
) -> list[Narration]:
    """A headline, and on an eventful turn a line of dialogue, for each turn past `after`."""
    return await caller.orchestrator.feeds.narration(await caller.run(id), after, limit)
