"""Quick questions to servers and services."""

import asyncio
import contextlib
import socket
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

import httpx

from ttwcli.stack.ports import LOOPBACK
from ttwcore.contracts.base import BadInput, plain_line
from ttwcore.mesh import subjects
from ttwcore.mesh._outages import PROBE_KEY, Cause, jetstream_outage, redis_refusal
from ttwcore.mesh._sentinel_url import sentinel_url

if TYPE_CHECKING:
    from nats.js import JetStreamContext
    from redis import Redis


class ReadyReport(NamedTuple):
    can_play: bool
    detail: str = ""

    @property
    def causes(self) -> set[Cause]:
        return {cause for cause in Cause if cause.value in self.detail}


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


def readiness(api: str) -> ReadyReport | None:
    """What the orchestrator's /readyz says, or None if it does not say."""
    try:
        response = local_http().get(f"{api}/readyz", timeout=10)
        return ReadyReport(response.status_code == 200, response.json().get("detail", ""))
    except (httpx.HTTPError, ValueError):
        return None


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


@contextlib.contextmanager
def redis_client(url: str) -> Iterator["Redis"]:
    """To the server at `url`, or to the primary that its Sentinels name. It never retries."""
    from redis import Redis, Sentinel
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    options: dict[str, Any] = {"socket_connect_timeout": 3, "socket_timeout": 3}
    options["retry"] = Retry(NoBackoff(), 0)
    if watched := sentinel_url(url):
        with Sentinel(watched.sentinels, 0, options | watched.sentinel_login) as sentinels:
            host, port = sentinels.discover_master(watched.name)
        options |= watched.login
        client = Redis(host, port, watched.db, **options)
    else:
        client = Redis.from_url(url, **options)
    with client:
        yield client


def redis_fault(url: str, *, write: bool = False) -> str | None:
    """What is wrong with the Redis at `url`, and the mend. None if all is well."""
    import redis
    from redis.sentinel import MasterNotFoundError

    try:
        with redis_client(url) as client:
            client.ping()
            if write:
                client.set(PROBE_KEY, 1)
                client.unlink(PROBE_KEY)
    except redis.AuthenticationError:
        return "Redis refused the password; write the URL as redis://:PASSWORD@HOST:PORT/0"
    except MasterNotFoundError as error:
        if "Authentication" in str(error):
            return "a Sentinel refused the password; give theirs as ?sentinel_password=PASSWORD"
        return "no Sentinel answers with a primary of that name; start them, or mend the URL"
    except BadInput as error:
        return str(error)
    except ValueError:
        return "is not a Redis URL; write it as redis://:PASSWORD@HOST:PORT/0"
    except redis.RedisError as error:
        if (refusal := redis_refusal(str(error))).detail:
            return str(refusal)
        return f"Redis does not answer ({plain_line(str(error), 160)}); start it, or mend the URL"
    return None


async def _try_a_write(jetstream: "JetStreamContext") -> None:
    """Before the first start there are no streams, so the room that they will ask for is tried."""
    from nats.js.errors import NotFoundError

    from ttwcore.mesh._upkeep import LARGE_PROBE, PROBE, REPLY_BYTES

    try:
        await jetstream.stream_info(subjects.REPLIES)
    except NotFoundError:
        await jetstream.add_stream(name="TTW_PROBE", max_bytes=REPLY_BYTES)
        await jetstream.delete_stream("TTW_PROBE")
    else:
        await jetstream.publish(PROBE, LARGE_PROBE)


def nats_fault(urls: str, *, write: bool = False) -> str | None:
    """What is wrong with the NATS at `urls`, and the mend. None if all is well."""
    import nats
    from nats.js.errors import APIError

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
                if write:
                    await _try_a_write(client.jetstream())
            finally:
                await client.close()

    try:
        asyncio.run(ask())
    except APIError as error:
        if (outage := jetstream_outage(error)).cause is not Cause.BUS_OFF:
            return str(outage)
        mend = "start it with `nats-server -js`, and with room on its disk"
        return f"NATS runs without JetStream; {mend}"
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
