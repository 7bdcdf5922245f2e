"""Reads a run's events and traces, and keeps its narration: a side log, outside the version."""

import asyncio
import zlib
from collections import defaultdict
from collections.abc import AsyncIterator
from typing import Any

import orjson

from ttw_orchestrator import metrics
from ttw_orchestrator.errors import NoSuchRun
from ttw_orchestrator.storage.batch import Batch
from ttw_orchestrator.storage.keys import keys_of
from ttw_orchestrator.storage.notifier import Notifier
from ttw_orchestrator.storage.records import Run
from ttw_orchestrator.storage.store import Store, add_traces
from ttwcore.contracts.narration import Narrated, Narration, Scene
from ttwcore.run.export import with_texts
from ttwcore.wording.ticker import by_ticker

TRACE_PAGE = 50


class Logs:
    def __init__(self, store: Store, notifier: Notifier, *, narrated: bool) -> None:
        """Unless a model narrates, the ticker is made when it is read, and nothing is stored."""
        self._narrated = narrated
        self._store, self._redis, self._notifier = store, store.redis, notifier

    async def events(self, run_id: str, after: int, limit: int) -> list[bytes]:
        """Each as JSON. An event's `seq` is its place in the list, from 1."""
        rows: list[bytes] = await self._redis.lrange(
            keys_of(run_id).events, after, after + limit - 1
        )
        return rows

    async def public_events(self, run_id: str, after: int, limit: int) -> list[dict[str, Any]]:
        """Without `seq`, whose gaps would count the Patron's secrets."""
        events = map(orjson.loads, await self.events(run_id, after, limit))
        return [{k: v for k, v in one.items() if k != "seq"} for one in events if one["public"]]

    async def traces(self, run_id: str, last: int | None = None) -> AsyncIterator[dict[str, Any]]:
        """Every row, or those of the `last` few commits."""
        key = keys_of(run_id).traces
        start = 0 if last is None else max(0, await self._redis.llen(key) - last)
        while page := await self._redis.lrange(key, start, start + TRACE_PAGE - 1):
            rows = [row for packed in page for row in orjson.loads(zlib.decompress(packed))]
            refs = {message["ref"] for row in rows for message in row["messages"]}
            texts = await self._store.texts(run_id, refs)
            if len(texts) < len(refs):
                return  # The run was deleted under the reader.
            for row in rows:
                yield with_texts(row, texts)
            start += len(page)

    async def scenes(self, run_id: str, first: int, last: int) -> list[Scene]:
        """The public events of closed turns, from `first` to `last`."""
        if first > last:
            return []
        marks = await self._redis.lrange(keys_of(run_id).marks, first - 1, last)
        if len(marks) < 2:
            return []
        start, end = (int(mark.split()[1]) for mark in (marks[0], marks[-1]))
        by_turn = defaultdict(list)
        for event in await self.public_events(run_id, start, end - start):
            by_turn[event["turn"]].append(event)
        return [
            Scene(turn=turn, events=tuple(by_turn[turn]))
            for turn in range(first, first + len(marks) - 1)
        ]

    async def told(self, run: Run) -> int:
        """How many turns the narrator has told."""
        if not self._narrated:
            return run.state.snapshot.turn
        return int(await self._redis.hlen(keys_of(run.id).narration))

    async def narration(self, run: Run, after: int, limit: int) -> list[Narration]:
        """The ticker stands in for what the narrator has yet to tell, so no turn is ever blank."""
        turns = range(after + 1, min(run.state.snapshot.turn, after + limit) + 1)
        if not turns:
            return []
        stored = await self._redis.hmget(keys_of(run.id).narration, list(turns))
        told = {
            n: Narration.model_validate_json(one)
            for n, one in zip(turns, stored, strict=True)
            if one
        }
        if untold := [turn for turn in turns if turn not in told]:
            for scene in await self.scenes(run.id, untold[0], untold[-1]):
                told.setdefault(
                    scene.turn,
                    by_ticker(scene).model_copy(update={"pending": self._narrated}),
                )
                await asyncio.sleep(0)
        return [told[turn] for turn in sorted(told)]

    async def keep_narration(self, told: Narrated) -> None:
        try:
            run = await self._store.load(told.run)
        except NoSuchRun:
            return
        at, batch, turn = keys_of(run.id), Batch(), str(told.narration.turn)
        traces = [told.trace] if told.trace else []
        batch.expect(at.head, "salt", run.salt)
        batch.expect(at.narration, turn, "")
        batch.do("HSET", at.narration, turn, told.narration.model_dump_json())
        add_traces(batch, run.id, traces)
        if await self._store.write(batch):
            metrics.count(traces)
            await self._notifier.nudge(run.id)
