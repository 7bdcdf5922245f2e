"""The store in one process. The same tests hold it and Redis to one behaviour."""

import asyncio
from collections.abc import Sequence
from typing import Any, assert_never

from ttw_orchestrator.storage.batch import Batch, Operation
from ttw_orchestrator.storage.store import Fields, Store


class MemoryStore(Store):
    def __init__(self) -> None:
        self._keys: dict[str, Any] = {}
        """Every kind of set is kept as a dict from member to score."""

    async def write(self, batch: Batch) -> bool:
        await asyncio.sleep(0)
        for key, field, value in batch.guards:
            if self._keys.get(key, {}).get(field.encode(), b"") != value.encode():
                return False
        for operation, key, values in batch.writes:
            encoded = [one if isinstance(one, bytes) else str(one).encode() for one in values]
            self._write(operation, key, encoded)
        return True

    def _write(self, operation: Operation, key: str, values: list[bytes]) -> None:
        held: Any = self._keys.setdefault(key, [] if operation == "RPUSH" else {})
        match operation:
            case "HSET":
                held.update(zip(values[::2], values[1::2], strict=True))
            case "HSETNX":
                held.setdefault(*values)
            case "HINCRBY":
                held[values[0]] = b"%d" % (int(held.get(values[0], 0)) + int(values[1]))
            case "RPUSH":
                held.extend(values)
            case "SADD":
                held[values[0].decode()] = 0
            case "ZADD":
                held[values[1].decode()] = float(values[0])
            case "SREM" | "ZREM":
                held.pop(values[0].decode(), None)
            case "SET":
                self._keys[key] = values[0]
            case "UNLINK":
                del self._keys[key]
            case _:
                assert_never(operation)

    async def _read(self, key: str) -> Any:
        # As a call over a socket would, it lets other tasks run, so that races still happen.
        await asyncio.sleep(0)
        return self._keys.get(key, {})

    async def fields(self, key: str, names: Sequence[str]) -> list[bytes | None]:
        held = await self._read(key)
        return [held.get(name.encode()) for name in names]

    async def all_fields(self, key: str) -> Fields:
        return dict(await self._read(key))

    async def field_count(self, key: str) -> int:
        return len(await self._read(key))

    async def items(self, key: str, first: int, last: int) -> list[bytes]:
        return (await self._read(key) or [])[first : last + 1]

    async def item_count(self, key: str) -> int:
        return len(await self._read(key))

    async def read_together(
        self, hashes: Sequence[str], lists: Sequence[str]
    ) -> tuple[list[Fields], list[list[bytes]]]:
        held = self._keys
        return [dict(held.get(key, {})) for key in hashes], [[*held.get(key, ())] for key in lists]

    async def members(self, key: str) -> list[str]:
        return list(await self._read(key))

    async def scored(self, key: str, above: float, until: float, limit: int = -1) -> list[str]:
        ranked = sorted((score, member) for member, score in (await self._read(key)).items())
        found = [member for score, member in ranked if above < score <= until]
        return found if limit < 0 else found[:limit]

    async def descending(self, key: str, below: str | None, limit: int) -> list[str]:
        members = sorted(await self._read(key), reverse=True)
        return [member for member in members if not below or member < below][:limit]

    async def value(self, key: str) -> bytes | None:
        return await self._read(key) or None

    async def ping(self) -> None:
        """It is always there."""
