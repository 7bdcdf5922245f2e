"""Quick questions to servers and services."""

import asyncio
import contextlib
import socket
from functools import cache
from typing import Any

import httpx

from ttwcli.stack.ports import LOOPBACK
from ttwcore.contracts.base import plain_line


@cache
def local_http() -> httpx.Client:
    """For the stack's own addresses: plain HTTP, and never through the user's proxy."""
    return httpx.Client(trust_env=False, verify=False, timeout=2)


def listens(port: int) -> bool:
    with contextlib.suppress(OSError), socket.create_connection((LOOPBACK, port), timeout=1):
        return True
    return False


def answers(url: str, timeout_s: float = 2) -> bool:
    try:
        return local_http().get(url, timeout=timeout_s).status_code == 200
    except httpx.HTTPError:
        return False


def engine_reports(api: str, operator_token: str) -> dict[str, dict[str, Any]] | None:
    """What the orchestrator says of each engine, or None if it does not say."""
    return _report(f"{api}/v1/engines", operator_token)


def wiki_status(wiki: str | None, operator_token: str) -> dict[str, Any] | None:
    """What wiki-sync says of its backlogs, or None if it does not say."""
    return _report(f"{wiki}/status", operator_token) if wiki else None


def _report(url: str, operator_token: str) -> dict[str, Any] | None:
    try:
        headers = {"Authorization": f"Bearer {operator_token}"}
        response = local_http().get(url, headers=headers, timeout=10)
        return dict(response.raise_for_status().json())
    except (httpx.HTTPError, ValueError):
        return None


def redis_fault(url: str) -> str | None:
    """What is wrong with the Redis at `url`, and the mend. None if all is well."""
    import redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    options: dict[str, Any] = {"socket_connect_timeout": 3, "socket_timeout": 3}
    try:
        with redis.Redis.from_url(url, retry=Retry(NoBackoff(), 0), **options) as client:
            client.ping()
    except redis.AuthenticationError:
        return "Redis refused the password; write the URL as redis://:PASSWORD@HOST:PORT/0"
    except ValueError:
        return "is not a Redis URL; write it as redis://:PASSWORD@HOST:PORT/0"
    except redis.RedisError as error:
        return f"Redis does not answer ({plain_line(str(error), 160)}); start it, or mend the URL"
    return None


def nats_fault(urls: str) -> str | None:
    """What is wrong with the NATS at `urls`, and the mend. None if all is well."""
    import nats
    from nats.js.errors import ServiceUnavailableError

    errors: list[Exception] = []

    async def note(error: Exception) -> None:
        errors.append(error)

    async def ask() -> None:
        async with asyncio.timeout(8):
            client = await nats.connect(
                urls.split(","), max_reconnect_attempts=1, reconnect_time_wait=0, error_cb=note
            )
            try:
                await client.jetstream().account_info()
            finally:
                await client.close()

    try:
        asyncio.run(ask())
    except ServiceUnavailableError:
        return "NATS runs without JetStream; start it with `nats-server -js`"
    except (nats.errors.Error, OSError, ValueError) as error:
        cause = plain_line(str(errors[-1] if errors else error), 160) or "no answer in time"
        # NATS hangs up on a bad login, sometimes before its reason can be read.
        if any(
            isinstance(each, ConnectionResetError) or "authorization" in str(each).lower()
            for each in (*errors, error)
        ):
            return "NATS refused the login; write the URL as nats://USER:PASSWORD@HOST:PORT"
        return f"NATS does not answer ({cause}); start it, or mend the URL"
    return None
