"""Connections to Redis: to one server, or to whichever the Sentinels name as the primary."""

import contextlib
from collections.abc import AsyncIterator
from typing import Any

from redis import exceptions
from redis.asyncio import BlockingConnectionPool
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import Sentinel, SentinelConnectionPool
from redis.backoff import NoBackoff

from ttwcore.contracts.base import BadInput
from ttwcore.mesh._outages import Cause, Outage, redis_refusal
from ttwcore.mesh._sentinel_url import sentinel_url

CONFIRM_MS = 3000
SENTINEL_S = 1
# A primary that has gone silent is not left before this.
FAILOVER_TIMEOUT_S = 10


class Unconfirmed(exceptions.ConnectionError):
    """The primary holds what was written or read, but a failover might still undo it."""


class ConfirmingPool(BlockingConnectionPool):
    """Holds back each answer until replicas have all that the primary had when it gave it.

    Reads wait too. Otherwise a repeated request could be answered from a commit whose own wait had
    failed, and a process could cache a version that the next primary gives to another commit.
    """

    def __init__(self, replicas: int, **options: Any) -> None:
        super().__init__(**options)
        self._replicas = replicas

    async def release(self, connection: AbstractConnection) -> None:
        """Every command and pipeline ends here, on the connection that WAIT must be sent on."""
        try:
            if self._replicas and connection.is_connected:
                await self._confirm(connection)
        finally:
            await super().release(connection)

    async def _confirm(self, connection: AbstractConnection) -> None:
        # WAIT covers only this connection's last write. PUBLISH counts as one, and stores nothing.
        commands = [("PUBLISH", "ttw:confirm", ""), ("WAIT", str(self._replicas), str(CONFIRM_MS))]
        try:
            await connection.send_packed_command(connection.pack_commands(commands))
            await connection.read_response()
            if (copies := await connection.read_response()) < self._replicas:
                raise Unconfirmed(f"{copies} of {self._replicas}")
        except BaseException:
            # This server may have been deposed. A new connection asks the Sentinels again.
            await connection.disconnect(nowait=True)
            raise


class FollowingPool(SentinelConnectionPool, ConfirmingPool):  # type: ignore[misc]
    """Asks the Sentinels for the primary whenever it connects."""


@contextlib.asynccontextmanager
async def pool_for(url: str, replicas: int | None) -> AsyncIterator[ConfirmingPool]:
    """`replicas` must confirm each answer. By default that is one under Sentinels, else none."""
    # No retry: a commit whose answer was lost may have been made, and must not be made again.
    options: dict[str, Any] = {"max_connections": 64, "timeout": 10, "retry": Retry(NoBackoff(), 0)}
    async with contextlib.AsyncExitStack() as opened:
        try:
            if watched := sentinel_url(url):
                asking = {"socket_timeout": SENTINEL_S, "socket_connect_timeout": SENTINEL_S}
                sentinels = Sentinel(watched.sentinels, 0, {**asking, **watched.sentinel_login})
                pool: ConfirmingPool = FollowingPool(  # type: ignore[no-untyped-call]
                    watched.name,
                    await opened.enter_async_context(sentinels),
                    replicas=1 if replicas is None else replicas,
                    db=watched.db,
                    socket_timeout=FAILOVER_TIMEOUT_S,
                    socket_connect_timeout=2 * SENTINEL_S,
                    **watched.login,
                    **options,
                )
            else:
                options |= {"replicas": replicas or 0, "socket_timeout": 20}
                pool = ConfirmingPool.from_url(url, **options)
        except (BadInput, ValueError) as error:
            fault = error if isinstance(error, BadInput) else "is not a Redis URL"
            raise BadInput(f"TTW_REDIS_URL: {fault}") from None
        opened.push_async_callback(pool.aclose)
        yield pool


def store_outage(error: Exception) -> Outage:
    """What one of STORE_ERRORS says of the server, without its addresses."""
    if isinstance(error, Unconfirmed):
        return Outage(Cause.STORE_UNREPLICATED, str(error))
    if isinstance(error, exceptions.ResponseError):
        return redis_refusal(str(error))
    if isinstance(error, exceptions.BusyLoadingError):
        return Outage(Cause.STORE_DOWN, "it is loading its data")
    if isinstance(error, exceptions.AuthenticationError):
        return Outage(Cause.STORE_DOWN, "it refused the password")
    return Outage(Cause.STORE_DOWN)
