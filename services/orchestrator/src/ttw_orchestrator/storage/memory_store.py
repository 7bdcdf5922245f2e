"""The store in one process. The same tests hold it and Redis to one behaviour."""

import asyncio
from collections.abc import Sequence
from typing import Any, assert_never

from redis.exceptions import ResponseError

from ttw_orchestrator.storage.batch import MAX_COUNT, Batch, Operation
from ttw_orchestrator.storage.store import Fields, Store

_HASH_WRITES = ("HSET", "HSETNX", "HINCRBY", "METER", "RELEASE")
_NEEDS: dict[str, type] = dict.fromkeys((*_HASH_WRITES, "SADD", "SREM", "ZADD", "ZREM"), dict)
_NEEDS["RPUSH"] = list


class MemoryStore(Store):
    """Nothing in it expires."""

    def __init__(self) -> None:
        self._keys: dict[str, Any] = {}
        """Every kind of set is kept as a dict from member to score."""

    async def write(self, batch: Batch) -> bool:
        await asyncio.sleep(0)
        for key, field, value in batch.guards:
            if self._keys.get(key, {}).get(field.encode(), b"") != value.encode():
                return False
        self._check(batch)
        writes = [
            (operation, key, [v if isinstance(v, bytes) else str(v).encode() for v in values])
            for operation, key, values in batch.writes
        ]
        added = 0
        for operation, key, encoded in writes:
            added += self._write(operation, key, encoded, added)
        return True

    def _check(self, batch: Batch) -> None:
        written = set()
        for operation, key, _ in batch.writes:
            held = self._keys.get(key)
            is_wrong = held and not isinstance(held, _NEEDS.get(operation, object))
            if key not in written and (is_wrong or (operation == "RENAME" and not held)):
                raise ResponseError(f"WRONGTYPE {key} is of no use here; nothing was written")
            written.add(key)

    def _write(self, operation: Operation, key: str, values: list[bytes], added: int) -> int:
        """Gives the bytes that METER counts."""
        held: Any = self._keys.setdefault(key, [] if operation == "RPUSH" else {})
        is_counted = operation == "RPUSH" or (operation == "HSETNX" and values[0] not in held)
        match operation:
            case "HSET":
                held.update(zip(values[::2], values[1::2], strict=True))
            case "HSETNX":
                held.setdefault(*values)
            case "HINCRBY":
                _count(held, values[0], int(values[1]))
            case "METER":
                _count(held, values[0], added)
            case "RELEASE":
                if not _count(held, values[0], -1):
                    held.clear()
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
            case "RENAME":
                self._keys[values[0].decode()] = self._keys.pop(key)
            case "UNLINK":
                del self._keys[key]
            case "EXPIRE":
                pass
            case _:
                assert_never(operation)
        if not self._keys.get(key):
            self._keys.pop(key, None)
        return sum(map(len, values)) if is_counted else 0

    async def _read(self, key: str) -> Any:
        # As a call over a socket would, it lets other tasks run, so that races still happen.
        await asyncio.sleep(0)
        return self._keys.get(key, {})

    async def fields(self, key: str, names: Sequence[str]) -> list[bytes | None]:
        held = await self._read(key)
        return [held.get(name.encode()) for name in names]

    async def all_fields(self, key: str) -> Fields:
        return dict(await self._read(key))

    async def some_fields(self, key: str, cursor: int) -> tuple[int, Fields]:
        return 0, await self.all_fields(key)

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


def _count(fields: Fields, name: bytes, more: int) -> int:
    held = fields.get(name, b"")
    total = max(0, min((int(held) if held.isdigit() else 0) + more, MAX_COUNT))
    fields[name] = b"%d" % total
    return total
