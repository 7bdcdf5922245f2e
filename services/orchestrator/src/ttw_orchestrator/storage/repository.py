"""Loads runs from the store, and commits to them under their version."""

import asyncio
import time
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from weakref import WeakValueDictionary

import orjson
from cachetools import LRUCache
from pydantic_core import to_json

from ttw_orchestrator.aside import aside
from ttw_orchestrator.errors import NoSuchRun, Problem
from ttw_orchestrator.storage import keys
from ttw_orchestrator.storage.batch import Batch
from ttw_orchestrator.storage.keys import keys_of
from ttw_orchestrator.storage.records import Change, Once, Opening, Run
from ttw_orchestrator.storage.staging import cut
from ttw_orchestrator.storage.store import Fields, Store
from ttw_orchestrator.storage.stored import is_packed, pack, unpacked
from ttw_orchestrator.storage.texts import RunTexts, add_texts
from ttwcore.contracts.base import BadInput, text_ref
from ttwcore.contracts.chat import Trace
from ttwcore.contracts.events import Event
from ttwcore.run.export import with_refs
from ttwcore.run.header import FORMAT_VERSION, Header, Setup
from ttwcore.run.state import RunState, Snapshot, read_in_parts
from ttwcore.scenarios import load_setup

CACHED_RUNS = 256
LARGE_BYTES = 100_000
"""A larger head or answer is read or packed away from the event loop."""
_FRESHNESS = ("salt", "version", "stamp", "tokens", "size")


def add_traces(batch: Batch, run_id: str, traces: Sequence[Trace]) -> None:
    """A prompt is stored by hash, so that its fixed part is kept once."""
    if not traces:
        return
    rows = [with_refs(trace) for trace in traces]
    at = keys_of(run_id)
    batch.do("RPUSH", at.traces, pack(to_json(rows)))
    add_texts(batch, run_id, (message.content for one in traces for message in one.messages))
    if spent := tokens_of(traces):
        batch.do("HINCRBY", at.head, "tokens", spent)


def tokens_of(traces: Sequence[Trace]) -> int:
    return sum(trace.prompt_tokens + trace.completion_tokens for trace in traces)


async def for_the_head(snapshot: bytes) -> dict[str, bytes | str]:
    """The store serves nobody else while it takes a snapshot, and a large one packs thirtyfold."""
    if len(snapshot) <= LARGE_BYTES:
        return {"snapshot": snapshot}
    return {"snapshot": await aside(pack, snapshot), "format": str(FORMAT_VERSION)}


async def add_head(batch: Batch, run: Run, *, awaits_jobs: bool) -> None:
    batch.put(
        keys_of(run.id).head,
        version=run.version,
        **await for_the_head(run.state.serialised),
        turn=run.state.snapshot.turn,
        finished=int(run.state.finished),
        inputs=run.inputs,
        events=run.events,
        commands=run.commands,
        stamp=run.stamp,
        opening=run.opening.model_dump_json() if run.opening else "",
    )
    batch.do("ZADD", keys.CHANGED, time.time(), run.id)
    batch.do("SADD" if awaits_jobs else "SREM", keys.AWAITING, run.id)


class RunRepository:
    def __init__(self, store: Store, *, model_narrates: bool) -> None:
        self._store, self._model_narrates = store, model_narrates
        self._texts = RunTexts(store)
        self._cache: LRUCache[str, Run] = LRUCache(CACHED_RUNS)
        self._caching: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def load(self, run_id: str, parent: Run | None = None) -> Run:
        """A new fork may share the state of its `parent`, and need not then parse its own."""
        run = await self._load_head(run_id, parent)
        if self._lacks_narration(run):
            run = replace(run, narrated=await self._count_narrated(run))
        return run

    async def reload(self, run: Run) -> Run:
        """The same run as it is now, and never a later one that has its id."""
        if (latest := await self.load(run.id)).salt != run.salt:
            raise NoSuchRun
        return latest

    def newest(self, run: Run) -> Run:
        """The latest version that this process knows, without asking the store."""
        known = self._cache.get(run.id)
        if known and known.salt == run.salt and known.version > run.version:
            return replace(known, narrated=max(known.narrated, run.narrated))
        return run

    def awaits_jobs(self, run: Run) -> bool:
        return run.state.awaits_work or self._lacks_narration(run)

    async def commit(
        self,
        before: Run,
        after: Run,
        change: Change,
        events: Sequence[Event],
        answer: tuple[Once, bytes] | None,
    ) -> bool:
        """Inputs, events, snapshot and answer, as one write. False if the run has moved on."""
        at, batch = keys_of(after.id), Batch()
        batch.expect(at.head, "salt", before.salt)
        batch.expect(at.head, "version", str(before.version))
        batch.expect(at.head, "stamp", before.stamp)
        await add_head(batch, after, awaits_jobs=self.awaits_jobs(after))
        batch.append(at.inputs, [entry.model_dump_json() for entry in change.inputs])
        numbered = enumerate(events, before.events + 1)
        batch.append(at.events, [orjson.dumps({"seq": n, **one.flat()}) for n, one in numbered])
        if after.state.snapshot.turn > before.state.snapshot.turn:
            batch.do("RPUSH", at.marks, f"{after.inputs} {after.events}")
            batch.do("RPUSH", at.snapshots, pack(after.state.serialised))
        add_traces(batch, after.id, change.traces)
        add_texts(batch, after.id, change.texts)
        if answer:
            record = answer[0].body.encode() + answer[1]
            packed = await aside(pack, record) if len(record) > LARGE_BYTES else pack(record)
            batch.do("HSETNX", at.answers, answer[0].key, packed)
        batch.do("METER", at.head, "size")
        async with self._caching.setdefault(after.id, asyncio.Lock()):
            if not await self._store.write(batch):
                return False
            self._cache[after.id] = after
        return True

    async def add_narration(self, run: Run, change: Change) -> bool:
        """False if the first of these turns has its narration already, or the run is gone."""
        at, batch = keys_of(run.id), Batch()
        batch.expect(at.head, "salt", run.salt)
        batch.expect(at.narration, str(change.narration[0].turn), "")
        for entry in change.narration:
            batch.do("HSETNX", at.narration, entry.turn, entry.model_dump_json())
        add_traces(batch, run.id, change.traces)
        batch.do("METER", at.head, "size")
        return await self._store.write(batch)

    async def recall(self, run_id: str, once: Once | None) -> bytes | None:
        """The first answer to a request with this Idempotency-Key."""
        if once is None:
            return None
        [stored] = await self._store.fields(keys_of(run_id).answers, [once.key])
        if stored is None:
            return None
        record, split = zlib.decompress(stored), len(once.body)
        check_repeat(once.body, record[:split].decode())
        return record[split:]

    async def store_texts(self, run: Run, texts: Sequence[str]) -> list[str]:
        """In slices. A text means nothing until a commit names it, so no harm comes of a few."""
        head = keys_of(run.id).head
        for some in cut((text.encode(),) for text in texts):
            batch = Batch()
            batch.expect(head, "salt", run.salt)
            add_texts(batch, run.id, (text.decode() for text in some))
            batch.do("METER", head, "size")
            if not await self._store.write(batch):
                raise NoSuchRun
        return [text_ref(text) for text in texts]

    async def texts(self, run_id: str, refs: Iterable[str]) -> dict[str, str]:
        """Those of the texts that the run has."""
        return await self._texts.find(run_id, refs)

    async def scenario_text(self, run_id: str, header: Header) -> dict[str, str]:
        """The run's scenario by its hash, or nothing for a run that stored none."""
        return await self.texts(run_id, filter(None, [header.scenario_hash]))

    async def delete(self, run_id: str) -> None:
        at = keys_of(run_id)
        while True:
            [listed] = await self._store.fields(at.head, ["listed"])
            batch = Batch()
            # First, since a Redis that is out of memory refuses a script by its first write.
            for key in at:
                batch.do("UNLINK", key)
            await self._texts.release(batch, run_id)
            batch.do("ZREM", keys.CREATED, listed or "")
            batch.do("ZREM", keys.CHANGED, run_id)
            batch.do("SREM", keys.AWAITING, run_id)
            if await self._store.write(batch):
                break
        self._cache.pop(run_id, None)

    async def awaiting(self) -> list[str]:
        return await self._store.members(keys.AWAITING)

    async def stop_awaiting(self, run: Run) -> None:
        """Does nothing if the run has moved on, since it may then be owed jobs again."""
        at, batch = keys_of(run.id), Batch()
        batch.expect(at.head, "salt", run.salt)
        batch.expect(at.head, "version", str(run.version))
        batch.do("SREM", keys.AWAITING, run.id)
        await self._store.write(batch)

    async def changed(self, since: float, until: float, limit: int = -1) -> list[str]:
        """The runs whose last commit was between these times."""
        return await self._store.scored(keys.CHANGED, since, until, limit)

    async def swept_until(self) -> float:
        return float(await self._store.value(keys.SWEPT) or 0)

    async def mark_swept(self, until: float) -> None:
        batch = Batch()
        batch.do("SET", keys.SWEPT, until)
        await self._store.write(batch)

    async def _load_head(self, run_id: str, parent: Run | None) -> Run:
        if fresh := await self._cached(run_id):
            return fresh
        # Our own commit, or another reader, may be about to fill the cache.
        async with self._caching.setdefault(run_id, asyncio.Lock()):
            return await self._cached(run_id) or await self._read_head(run_id, parent)

    async def _cached(self, run_id: str) -> Run | None:
        """Only if the store has the same version."""
        if (known := self._cache.get(run_id)) is None:
            return None
        *found, tokens, size = await self._store.fields(keys_of(run_id).head, _FRESHNESS)
        if [(one or b"").decode() for one in found] != [
            known.salt,
            str(known.version),
            known.stamp,
        ]:
            return None
        return replace(known, tokens=int(tokens or 0), size=int(size or 0))

    async def _read_head(self, run_id: str, parent: Run | None) -> Run:
        known, fields = self._cache.get(run_id), await self._store.all_fields(keys_of(run_id).head)
        if not fields:
            self._cache.pop(run_id, None)
            raise NoSuchRun
        _check_format(int(fields[b"format"]))
        if known and known.salt.encode() == fields[b"salt"]:
            setup = known.state.setup
        else:
            setup = await self._setup(run_id, fields[b"header"])
        if len(stored := fields[b"snapshot"]) > LARGE_BYTES or is_packed(stored):
            state = await aside(_large_state, setup, stored, parent.state if parent else None)
        else:
            state = RunState(setup, Snapshot.model_validate_json(stored))
        run = self._cache[run_id] = _run(run_id, fields, state)
        return run

    async def _setup(self, run_id: str, header: bytes) -> Setup:
        """The one place where a stored header becomes a Setup."""
        read = Header.model_validate_json
        stored = await aside(read, header) if len(header) > LARGE_BYTES else read(header)
        texts = await self.scenario_text(run_id, stored)
        if stored.scenario_hash and not texts:
            raise NoSuchRun  # It was deleted under the reader.
        return load_setup(stored, texts)

    def _lacks_narration(self, run: Run) -> bool:
        return self._model_narrates and run.narrated < run.state.snapshot.turn

    async def _count_narrated(self, run: Run) -> int:
        key, turn = keys_of(run.id).narration, run.state.snapshot.turn
        count = await self._store.field_count(key)
        # An import may have gaps, and the turn after the count must be one that has no words.
        while count < turn and any(await self._store.fields(key, [str(count + 1)])):
            count += 1
        return min(count, turn)


def check_repeat(body: str, first_body: str) -> None:
    if body != first_body:
        raise BadInput("Idempotency-Key: this key came with another body before; use a new key")


def _check_format(stored_as: int) -> None:
    if stored_as > FORMAT_VERSION:
        newer = f"this run has format {stored_as}, and this release reads up to {FORMAT_VERSION}"
        raise Problem(409, f"{newer}; upgrade to open it")


def _large_state(setup: Setup, stored: bytes, parent: RunState | None) -> RunState:
    snapshot = unpacked(stored)
    if parent and parent.serialised == snapshot:
        state = RunState(setup, parent.snapshot, parent.memo.copy())
    else:
        state = RunState(setup, read_in_parts(snapshot))
    _ = state.owed  # The state keeps it, and the pipeline asks for it at once.
    return state


def _run(run_id: str, head: Fields, state: RunState) -> Run:
    return Run(
        id=run_id,
        salt=head[b"salt"].decode(),
        token_hash=head[b"token_hash"].decode(),
        version=int(head[b"version"]),
        state=state,
        inputs=int(head[b"inputs"]),
        events=int(head[b"events"]),
        tokens=int(head[b"tokens"]),
        opening=Opening.model_validate_json(head[b"opening"]) if head[b"opening"] else None,
        size=int(head.get(b"size", 0)),
        commands=int(head.get(b"commands", 0)),
        stamp=head.get(b"stamp", b"").decode(),
    )
