"""Serves an app under the path of its public address, as a proxy may publish it."""

from urllib.parse import unquote, urlsplit

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send


def prefix_of(url: str | None) -> str:
    """`/wood/wiki` for `https://example.org/wood/wiki/`, and nothing for a bare host."""
    return urlsplit(url or "").path.rstrip("/")


def under_prefix(app: ASGIApp, prefix: str) -> ASGIApp:
    """Some proxies pass the prefix on and some strip it, so the app answers to both."""
    plain = unquote(prefix)

    async def without_it(scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        if path == plain:
            # A page's relative addresses need the slash.
            query = scope["query_string"].decode("latin-1")
            await RedirectResponse(f"{prefix}/{query and '?'}{query}")(scope, receive, send)
        elif path.startswith(f"{plain}/"):
            await app({**scope, "path": path.removeprefix(plain)}, receive, send)
        else:
            await app(scope, receive, send)

    return without_it if prefix else app
