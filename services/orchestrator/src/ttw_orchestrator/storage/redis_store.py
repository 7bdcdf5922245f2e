"""The store on Redis."""

import contextlib
from collections.abc import AsyncIterator, Sequence
from importlib.resources import files
from typing import Any, Self, cast

from redis.asyncio import Redis

from ttw_orchestrator.storage.batch import Batch, Value
from ttw_orchestrator.storage.redis_pools import pool_for
from ttw_orchestrator.storage.store import Fields, Store

SCRIPT = files("ttw_orchestrator.storage").joinpath("guarded.lua").read_text()


class RedisStore(Store):
    def __init__(self, redis: Redis) -> None:
        # Typed loosely, because redis-py's hints are the same for its async and sync clients.
        self._redis: Any = redis
        self._script = redis.register_script(SCRIPT)

    @classmethod
    @contextlib.asynccontextmanager
    async def connect(cls, url: str, replicas: int | None = None) -> AsyncIterator[Self]:
        async with pool_for(url, replicas) as pool:
            yield cls(Redis(connection_pool=pool))

    async def write(self, batch: Batch) -> bool:
        places: dict[str, int] = {}
        arguments: list[Value] = [len(batch.guards)]
        for key, field, value in batch.guards:
            arguments += (places.setdefault(key, len(places) + 1), field, value)
        for operation, key, values in batch.writes:
            arguments += (operation, places.setdefault(key, len(places) + 1), len(values), *values)
        return bool(await self._script(keys=list(places), args=arguments))

    async def fields(self, key: str, names: Sequence[str]) -> list[bytes | None]:
        return cast(list[bytes | None], await self._redis.hmget(key, names))

    async def all_fields(self, key: str) -> Fields:
        return cast(Fields, await self._redis.hgetall(key))

    async def some_fields(self, key: str, cursor: int) -> tuple[int, Fields]:
        return cast(tuple[int, Fields], await self._redis.hscan(key, cursor, count=100))

    async def field_count(self, key: str) -> int:
        return int(await self._redis.hlen(key))

    async def items(self, key: str, first: int, last: int) -> list[bytes]:
        return cast(list[bytes], await self._redis.lrange(key, first, last))

    async def item_count(self, key: str) -> int:
        return int(await self._redis.llen(key))

    async def read_together(
        self, hashes: Sequence[str], lists: Sequence[str]
    ) -> tuple[list[Fields], list[list[bytes]]]:
        async with self._redis.pipeline(transaction=True) as reads:
            for key in hashes:
                reads.hgetall(key)
            for key in lists:
                reads.lrange(key, 0, -1)
            found = await reads.execute()
        return found[: len(hashes)], found[len(hashes) :]

    async def members(self, key: str) -> list[str]:
        return [member.decode() for member in await self._redis.smembers(key)]

    async def scored(self, key: str, above: float, until: float, limit: int = -1) -> list[str]:
        found = await self._redis.zrangebyscore(key, f"({above}", until, 0, limit)
        return [member.decode() for member in found]

    async def descending(self, key: str, below: str | None, limit: int) -> list[str]:
        found = await self._redis.zrevrangebylex(key, f"({below}" if below else "+", "-", 0, limit)
        return [member.decode() for member in found]

    async def value(self, key: str) -> bytes | None:
        return cast(bytes | None, await self._redis.get(key))

    async def ping(self) -> None:
        await self._redis.ping()
