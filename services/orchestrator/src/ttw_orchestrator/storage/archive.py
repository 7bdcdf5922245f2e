"""Moves whole runs in and out of Redis. A new run, a fork and an import all enter the same way."""

import asyncio
import hashlib
import hmac
import secrets
import time
import zlib

import orjson
from pydantic import TypeAdapter

from ttw_orchestrator.errors import NoSuchRun
from ttw_orchestrator.storage import keys
from ttw_orchestrator.storage.batch import Batch
from ttw_orchestrator.storage.keys import keys_of
from ttw_orchestrator.storage.notifier import Notifier
from ttw_orchestrator.storage.records import Once, Opening, Run
from ttw_orchestrator.storage.store import Store, add_head, add_texts, check_repeat, pack
from ttwcore.contracts.base import Contract, text_ref
from ttwcore.contracts.narration import Narration
from ttwcore.run.export import Checkpoint, Export
from ttwcore.run.header import FORMAT_VERSION, Setup
from ttwcore.run.inputs import AnyInput, Input
from ttwcore.run.state import RunState, Snapshot
from ttwcore.scenarios import load_setup

TRACES_PER_ENTRY = 6
INPUT: TypeAdapter[AnyInput] = TypeAdapter(Input)


class Created(Contract):
    id: str
    token: str


class Listed(Contract):
    id: str
    scenario: str
    turn: int
    finished: bool
    created: float
    forked_from: str | None


class Page(Contract):
    runs: tuple[Listed, ...]
    next: str | None


def _identity(once: Once, salt: str) -> Created:
    """Both follow from the request's key, so a repeat gets them again and no token is stored."""
    token = hmac.new(salt.encode(), once.key.encode(), hashlib.sha256).hexdigest()
    return Created(id=text_ref(once.key)[:16], token=token)


class Archive:
    def __init__(self, store: Store, notifier: Notifier) -> None:
        self._store, self._redis, self._notifier = store, store.redis, notifier

    async def recall(self, once: Once | None) -> Created | None:
        """The run that an earlier request with this key created."""
        if once is None:
            return None
        salt, body = await self._redis.hmget(
            keys_of(_identity(once, "").id).head, "salt", "request"
        )
        if salt is None:
            return None
        check_repeat(once.body, body.decode())
        return _identity(once, salt.decode())

    async def install(self, export: Export, once: Once | None, deadline_s: float) -> Created:
        once = once or Once(key=secrets.token_hex(32), body="")
        salt = secrets.token_hex(16)
        created = _identity(once, salt)
        state = RunState(load_setup(export.header), Snapshot.model_validate(export.snapshot))
        opening = Opening(deadline=time.time() + deadline_s, owner="nobody", stand_ins={})
        run = Run(
            id=created.id,
            salt=salt,
            token_hash=text_ref(created.token),
            version=1,
            state=state,
            inputs=len(export.inputs),
            events=len(export.events),
            opening=opening if state.snapshot.turn_open else None,
        )
        if not await self._store.write(await asyncio.to_thread(_whole_run, run, export, once)):
            return await self.recall(once) or await self.install(export, once, deadline_s)
        await self._notifier.notify(run)
        return created

    async def export(self, run_id: str) -> Export:
        at = keys_of(run_id)
        async with self._redis.pipeline(transaction=True) as reads:
            reads.hget(at.head, "snapshot")
            for log in (at.inputs, at.events, at.marks, at.snapshots, at.traces):
                reads.lrange(log, 0, -1)
            reads.hvals(at.narration).hgetall(at.texts)
            head, *logs = await reads.execute()
        if head is None:
            raise NoSuchRun
        setup = (await self._store.load(run_id)).state.setup
        return await asyncio.to_thread(_decoded, setup, head, *logs)

    async def page(self, after: str | None, limit: int) -> Page:
        """The newest first."""
        start = f"({after}" if after else "+"
        entries = await self._redis.zrevrangebylex(keys.CREATED, start, "-", 0, limit + 1)
        listed = [entry.decode() for entry in entries[:limit]]
        async with self._redis.pipeline(transaction=False) as reads:
            for entry in listed:
                reads.hmget(keys_of(entry.partition(":")[2]).head, "header", "turn", "finished")
            heads = await reads.execute()
        runs = [_listed(entry, *head) for entry, head in zip(listed, heads, strict=True) if head[0]]
        return Page(runs=tuple(runs), next=listed[-1] if len(entries) > limit else None)

    async def delete(self, run: Run) -> None:
        await self._store.delete(run.id)
        await self._notifier.notify(run, deleted=True)


def _whole_run(run: Run, export: Export, once: Once) -> Batch:
    at, batch = keys_of(run.id), Batch()
    listed = f"{round(time.time() * 1000):013d}:{run.id}"
    batch.expect(at.head, "salt", "")
    batch.put(
        at.head,
        format=FORMAT_VERSION,
        header=run.header.model_dump_json(),
        salt=run.salt,
        token_hash=run.token_hash,
        request=once.body,
        listed=listed,
        tokens=sum(
            row.get("prompt_tokens", 0) + row.get("completion_tokens", 0) for row in export.traces
        ),
    )
    add_head(batch, run)
    batch.do("ZADD", keys.CREATED, 0, listed)
    batch.append(at.inputs, [entry.model_dump_json() for entry in export.inputs])
    batch.append(at.events, [orjson.dumps(event) for event in export.events])
    batch.append(at.marks, [f"{point.inputs} {point.events}" for point in export.checkpoints])
    batch.append(at.snapshots, [pack(orjson.dumps(p.snapshot)) for p in export.checkpoints])
    starts = range(0, len(export.traces), TRACES_PER_ENTRY)
    entries = (export.traces[start : start + TRACES_PER_ENTRY] for start in starts)
    batch.append(at.traces, [pack(orjson.dumps(rows)) for rows in entries])
    for told in export.narration:
        batch.do("HSET", at.narration, told.turn, told.model_dump_json())
    add_texts(batch, run.id, export.texts.values())
    return batch


def _decoded(
    setup: Setup,
    snapshot: bytes,
    inputs: list[bytes],
    events: list[bytes],
    marks: list[bytes],
    snapshots: list[bytes],
    traces: list[bytes],
    told: list[bytes],
    texts: dict[bytes, bytes],
) -> Export:
    """Entry by entry, since one long call into pydantic would hold up the event loop."""
    return Export(
        format=FORMAT_VERSION,
        header=setup.header,
        digest=RunState(setup, Snapshot.model_validate_json(snapshot)).digest,
        inputs=tuple(INPUT.validate_json(entry) for entry in inputs),
        events=tuple(orjson.loads(event) for event in events),
        snapshot=orjson.loads(snapshot),
        checkpoints=tuple(
            _checkpoint(turn, *stored)
            for turn, stored in enumerate(zip(marks, snapshots, strict=True))
        ),
        traces=tuple(row for rows in traces for row in orjson.loads(zlib.decompress(rows))),
        narration=tuple(sorted(map(Narration.model_validate_json, told), key=lambda one: one.turn)),
        texts={ref.decode(): text.decode() for ref, text in sorted(texts.items())},
    )


def _checkpoint(turn: int, mark: bytes, snapshot: bytes) -> Checkpoint:
    inputs, events = map(int, mark.split())
    state = orjson.loads(zlib.decompress(snapshot))
    return Checkpoint(turn=turn, inputs=inputs, events=events, snapshot=state)


def _listed(entry: str, header: bytes, turn: bytes, finished: bytes) -> Listed:
    milliseconds, _, run_id = entry.partition(":")
    fields = orjson.loads(header)
    return Listed(
        id=run_id,
        scenario=fields["scenario"],
        turn=int(turn),
        finished=bool(int(finished)),
        created=int(milliseconds) / 1000,
        forked_from=fields["forked_from"],
    )
