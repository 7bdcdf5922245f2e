"""Refuses a body that is too large, too deep or not JSON, before anything else reads it."""

import orjson
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ttw_orchestrator.api.problems import problem
from ttw_orchestrator.errors import Problem
from ttwcore.mesh import telemetry

MB = 1_000_000
MAX_BODY = MB
# 10 MB of sources may triple in JSON's escapes.
MAX_RUN_BODY = 32 * MB
MAX_TRUSTED_BODY = 256 * MB
MAX_DEPTH = 32
_UNTRACED = ("/healthz", "/readyz", "/metrics")


class BodyLimits:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] in _UNTRACED:
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        try:
            body = await _read(receive, headers, _limit(scope, headers))
            _check(body)
        except Problem as refused:
            await problem(refused.status, str(refused))(scope, receive, send)
            return
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        with telemetry.span(scope["method"], parent=headers) as span:
            await self._app(scope, replay, send)
            if span.is_recording() and (route := scope.get("route")):
                span.update_name(f"{scope['method']} {route.path}")
                span.set_attributes(
                    {"http.request.method": scope["method"], "http.route": route.path}
                )


def _limit(scope: Scope, headers: Headers) -> int:
    path, access = scope["path"], scope["app"].state.orchestrator.access
    is_bulky = path == "/v1/imports" or path.startswith("/internal/")
    if is_bulky and access.is_trusted(headers.get("authorization", "").partition(" ")[2]):
        return MAX_TRUSTED_BODY
    has_sources = path == "/v1/runs" or path.removesuffix("/plan").endswith("/board/revisions")
    return MAX_RUN_BODY if has_sources else MAX_BODY


async def _read(receive: Receive, headers: Headers, limit: int) -> bytes:
    body, declared = bytearray(), headers.get("content-length", "")
    size = int(declared) if declared.isdigit() else 0
    while max(size, len(body)) <= limit:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise Problem(400, "body: the connection closed before it had all arrived")
        body += message.get("body", b"")
        if not message.get("more_body") and len(body) <= limit:
            return bytes(body).removeprefix(b"\xef\xbb\xbf")
    raise Problem(413, f"body: is larger than this route's limit of {limit // MB} MB")


def _check(body: bytes) -> None:
    if not body:
        return
    try:
        level = [orjson.loads(body)]
    except orjson.JSONDecodeError as error:
        raise Problem(422, f"body: is not JSON ({error})") from None
    for _ in range(MAX_DEPTH):
        nested = (one for one in level if isinstance(one, dict | list))
        level = [
            item for one in nested for item in (one.values() if isinstance(one, dict) else one)
        ]
        if not level:
            return
    raise Problem(422, f"body: is nested deeper than {MAX_DEPTH} levels")
