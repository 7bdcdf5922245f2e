"""How large each route's body may be. Every request but a probe also gets its span here."""

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from ttw_orchestrator.api.problems import problem
from ttwcore.mesh import telemetry
from ttwcore.mesh._uploads import MB, BodyAllowance, Uploads

MAX_BODY = MB
# 10 MB of sources may triple in JSON's escapes.
MAX_RUN_BODY = 32 * MB
MAX_TRUSTED_BODY = 256 * MB
MAX_RESTORED_BODY = 2000 * MB
_UNTRACED = ("/healthz", "/readyz", "/metrics")


class BodyLimits:
    def __init__(self, app: ASGIApp) -> None:
        self._app = Uploads(app, _allowance, problem)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] in _UNTRACED:
            await self._app(scope, receive, send)
            return
        with telemetry.span(scope["method"], parent=Headers(scope=scope)) as span:
            await self._app(scope, receive, send)
            if span.is_recording() and (route := scope.get("route")):
                span.update_name(f"{scope['method']} {route.path}")
                span.set_attributes(
                    {"http.request.method": scope["method"], "http.route": route.path}
                )


def has_sources(path: str) -> bool:
    return path == "/v1/runs" or path.removesuffix("/plan").endswith("/board/revisions")


def _allowance(scope: Scope) -> BodyAllowance:
    """The bulky routes refuse a stranger before they read, so their limits need no token."""
    path, access = scope["path"], scope["app"].state.orchestrator.access
    token = Headers(scope=scope).get("authorization", "").partition(" ")[2]
    if path.startswith("/v1/backups/"):
        most = MAX_RESTORED_BODY
    elif path == "/v1/imports" or path.startswith("/internal/"):
        most = MAX_TRUSTED_BODY
    else:
        most = MAX_RUN_BODY if has_sources(path) else MAX_BODY
    return BodyAllowance(most, access.is_trusted(token))
