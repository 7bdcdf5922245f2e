"""Serves an ASGI app until the service is told to stop."""

import asyncio
import contextlib
import ipaddress
from collections.abc import Iterator

import uvicorn
from starlette.types import ASGIApp

from ttwcore.contracts.base import BadInput
from ttwcore.mesh.settings import Settings

MIN_TOKEN = 16


def require_token_off_loopback(settings: Settings) -> None:
    try:
        local = ipaddress.ip_address(settings.host).is_loopback
    except ValueError:
        local = settings.host == "localhost"
    token = settings.operator_token.get_secret_value() if settings.operator_token else ""
    if not local and len(token) < MIN_TOKEN:
        raise BadInput(
            f"TTW_OPERATOR_TOKEN: {settings.host} is not loopback; "
            f"set a token of {MIN_TOKEN} characters or more"
        )


class _Server(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals belong to `run_service`."""
        yield


async def serve_http(
    app: ASGIApp, host: str, port: int, stop: asyncio.Event, *, grace_s: int = 5
) -> None:
    proxies = Settings.read().trusted_proxies
    config = uvicorn.Config(
        app,
        host=host,
        port=port,
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(proxies),
        forwarded_allow_ips=proxies,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=grace_s,
    )
    server = _Server(config)

    async def stop_when_told() -> None:
        await stop.wait()
        server.should_exit = True

    stopping = asyncio.create_task(stop_when_told())
    try:
        await server.serve()
    finally:
        stopping.cancel()
