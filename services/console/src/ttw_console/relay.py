"""Passes a browser's reads to the orchestrator: the public routes of a run, and nothing else."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

import httpx
from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, StreamingResponse

from ttw_console.orchestrator import UNREACHABLE, Caller, Orchestrator, Unsendable, refusal

READS = frozenset({"events", "narration", "council", "board", "traces", "export"})
STREAM = "text/event-stream"
_UNCACHED = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}


def relay_routes(orchestrator: Orchestrator, stop: asyncio.Event) -> APIRouter:
    router = APIRouter(prefix="/v1")

    async def relay(request: Request, *path: str) -> Response:
        token = request.headers.get("authorization", "").partition(" ")[2]
        caller = Caller(request.client.host if request.client else "", token)
        accept = STREAM if STREAM in request.headers.get("accept", "") else "*/*"
        try:
            answer = await orchestrator.open(caller, *path, query=request.url.query, accept=accept)
        except Unsendable as error:
            return _problem(422, str(error))
        except httpx.HTTPError:
            return _problem(502, UNREACHABLE)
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
            return _problem(404, f"the console passes on only {', '.join(sorted(READS))}")
        return await relay(request, "runs", run, part)

    return router


def _problem(status: int, detail: str) -> Response:
    body = refusal(status, detail)["body"]
    return JSONResponse(body, status, media_type="application/problem+json")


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
