"""Writes a large run in slices, so that the store is never busy with it for long.

The slices go under names of their own, which expire. The batch that creates the run renames them.
"""

import secrets
from collections.abc import Iterator

from ttw_orchestrator.errors import Problem
from ttw_orchestrator.storage import keys
from ttw_orchestrator.storage.batch import Batch, Operation
from ttw_orchestrator.storage.keys import keys_of
from ttw_orchestrator.storage.store import Store
from ttw_orchestrator.storage.stored import StoredRun

SLICE_BYTES = 128_000
SLICE_ITEMS = 500
KEPT_S = 3600

Slice = tuple[Operation, str, list[bytes]]


class Staging:
    def __init__(self, store: Store, stored: StoredRun) -> None:
        self._store, self._stored = store, stored
        self._name, self._written = secrets.token_hex(8), 0
        self._tally = keys.staged(self._name, "tally")
        self._parts: dict[str, str] = {}

    async def write(self) -> None:
        """A small run is left for `finish` to write whole."""
        if self._stored.size <= SLICE_BYTES:
            return
        for operation, part, values in _slices(self._stored):
            batch, key = Batch(), self._parts.setdefault(part, keys.staged(self._name, part))
            self._expect_all(batch)
            batch.do(operation, key, *values)
            batch.do("EXPIRE", key, 2 * KEPT_S)
            batch.put(self._tally, slices=self._written + 1)
            if not self._written:
                batch.do("EXPIRE", self._tally, KEPT_S)
            if not await self._store.write(batch):
                raise _lost()
            self._written += 1

    def finish(self, batch: Batch, run_id: str) -> None:
        at = keys_of(run_id)._asdict()
        if not self._written:
            for operation, part, values in _slices(self._stored):
                batch.do(operation, at[part], *values)
            return
        self._expect_all(batch)
        for part, key in self._parts.items():
            batch.do("RENAME", key, at[part])
        batch.do("UNLINK", self._tally)

    async def check_kept(self) -> None:
        if self._written and await self._store.fields(self._tally, ["slices"]) != [
            b"%d" % self._written
        ]:
            raise _lost()

    async def discard(self) -> None:
        if self._written:
            batch = Batch()
            for key in (self._tally, *self._parts.values()):
                batch.do("UNLINK", key)
            await self._store.write(batch)

    def _expect_all(self, batch: Batch) -> None:
        batch.expect(self._tally, "slices", str(self._written or ""))


def _lost() -> Problem:
    return Problem(503, "Redis lost a part of the run while it was written; repeat the request", 1)


def _slices(stored: StoredRun) -> Iterator[Slice]:
    for part, items in stored.lists.items():
        yield from (("RPUSH", part, some) for some in cut((item,) for item in items))
    for part, fields in stored.hashes.items():
        yield from (("HSET", part, some) for some in cut(iter(fields.items())))


def cut(entries: Iterator[tuple[bytes, ...]]) -> Iterator[list[bytes]]:
    values: list[bytes] = []
    size = 0
    for entry in entries:
        values += entry
        size += len(entry[-1])
        if size >= SLICE_BYTES or len(values) >= SLICE_ITEMS:
            yield values
            values, size = [], 0
    if values:
        yield values
