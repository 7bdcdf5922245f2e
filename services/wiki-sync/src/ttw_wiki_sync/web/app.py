"""The HTTP app: its routes, the headers on every answer, and how a failure is reported."""

import logging
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from pathlib import Path

import httpx
from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ttw_wiki_sync.web.access import NO_RUN, Denied
from ttw_wiki_sync.web.bodies import DELIVERY_LIMIT
from ttw_wiki_sync.web.html import framed
from ttwcore.client import ApiError
from ttwcore.mesh._prefix import prefix_of, under_prefix
from ttwcore.mesh._uploads import BodyAllowance, Uploads
from ttwcore.mesh.internal import RunGone

log = logging.getLogger(__name__)

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src data:; "
        "form-action 'self'; base-uri 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "private, no-cache",
}


def _problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    title = HTTPStatus(status).phrase
    problem = {"type": "about:blank", "title": title, "status": status, "detail": detail}
    return JSONResponse(problem, status, headers, media_type="application/problem+json")


async def _error_response(request: Request, error: Exception) -> Response:
    match error:
        case Denied():
            status, detail = error.status, str(error)
        case RunGone():
            status, detail = NO_RUN
        case HTTPException():
            status, detail = error.status_code, error.detail
        case _:
            log.warning("the orchestrator could not be asked: %r", error)
            status, detail = 503, "The orchestrator does not answer. Try again in a moment."
    title = HTTPStatus(status).phrase
    if "text/html" in request.headers.get("accept", ""):
        response: Response = framed(
            request, "keypad" if status == 401 else "fault", status, title=title, fault=detail
        )
    else:
        response = _problem(status, detail)
    if isinstance(error, HTTPException) and error.headers:
        response.headers.update(error.headers)
    elif status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    elif status in (429, 503):
        response.headers["Retry-After"] = "300" if status == 429 else "1"
    return response


def build_app(routes: Sequence[Route], wiki_url: str | None = None) -> ASGIApp:
    static = Mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    handlers = dict.fromkeys(
        (Denied, RunGone, HTTPException, ApiError, httpx.HTTPError), _error_response
    )
    app = Starlette(routes=[*routes, static], exception_handlers=handlers)
    app.state.root = prefix_of(wiki_url)
    # Its redirect would leave the prefix out.
    app.router.redirect_slashes = False
    limited = Uploads(app, lambda _: BodyAllowance(DELIVERY_LIMIT), _problem)

    async def with_headers(scope: Scope, receive: Receive, send: Send) -> None:
        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        await limited(scope, receive, sending)

    return under_prefix(with_headers, app.state.root)
