"""Passes a browser's reads to the orchestrator: the public routes of a run, and nothing else."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

import httpx
from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, StreamingResponse

from ttw_console.visitor import Answer, Visitor, failure, refusal
from ttwcore.client import ApiError, AsyncClient, path_of

READS = frozenset(
    {"events", "narration", "council", "board", "traces", "export", "scenario", "desks"}
)
STREAM = "text/event-stream"
_UNCACHED = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}


def relay_routes(client: AsyncClient, stop: asyncio.Event) -> APIRouter:
    router = APIRouter(prefix="/v1")

    async def relay(request: Request, *path: str) -> Response:
        visitor = Visitor.of(request)
        accept = STREAM if STREAM in request.headers.get("accept", "") else "*/*"
        try:
            answer = await visitor.using(client).request(
                "GET",
                path_of("v1", *path),
                params=request.url.query,
                headers={"Accept": accept},
                stream=True,
            )
        except ApiError as error:
            return problem(failure(error))
        kind = answer.headers.get("content-type")
        return StreamingResponse(_chunks(answer, stop), answer.status_code, _UNCACHED, kind)

    @router.get("/legends")
    async def legends(request: Request) -> Response:
        return await relay(request, "legends")

    @router.get("/runs/{run}")
    async def view(run: str, request: Request) -> Response:
        return await relay(request, "runs", run)

    @router.get("/runs/{run}/{part}")
    async def feed(run: str, part: str, request: Request) -> Response:
        if part not in READS:
            known = ", ".join(sorted(READS))
            return problem(refusal(404, f"the console passes on only {known}"))
        return await relay(request, "runs", run, part)

    return router


def problem(answer: Answer) -> Response:
    return JSONResponse(answer["body"], answer["status"], media_type="application/problem+json")


async def _chunks(answer: httpx.Response, stop: asyncio.Event) -> AsyncIterator[bytes]:
    """Ends when the console stops, so that an open event stream does not hold it up."""

    async def hang_up() -> None:
        await stop.wait()
        await answer.aclose()

    watching = asyncio.create_task(hang_up())
    try:
        with contextlib.suppress(httpx.HTTPError):
            async for chunk in answer.aiter_bytes():
                yield chunk
    finally:
        watching.cancel()
        await asyncio.shield(answer.aclose())
