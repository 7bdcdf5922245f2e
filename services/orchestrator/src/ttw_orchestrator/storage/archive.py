"""Moves whole runs in and out of the store. A new run, a fork and an import enter the same way."""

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
from ttw_orchestrator.storage.repository import (
    RunRepository,
    add_head,
    add_texts,
    check_repeat,
    pack,
)
from ttw_orchestrator.storage.store import Fields, Store
from ttwcore.contracts.api import Created, RunList, RunSummary
from ttwcore.contracts.base import text_ref
from ttwcore.contracts.narration import Narration
from ttwcore.run.export import Checkpoint, Export
from ttwcore.run.header import FORMAT_VERSION, Setup
from ttwcore.run.inputs import AnyInput, Input
from ttwcore.run.state import RunState, Snapshot

TRACES_PER_ENTRY = 6
INPUT: TypeAdapter[AnyInput] = TypeAdapter(Input)


def _identity(once: Once, salt: str) -> Created:
    """Both follow from the request's key, so a repeat gets them again and no token is stored."""
    token = hmac.new(salt.encode(), once.key.encode(), hashlib.sha256).hexdigest()
    return Created(id=text_ref(once.key)[:16], token=token)


class Archive:
    def __init__(self, store: Store, runs: RunRepository, notifier: Notifier) -> None:
        self._store, self._runs, self._notifier = store, runs, notifier

    async def recall(self, once: Once | None) -> Created | None:
        """The run that an earlier request with this key created."""
        if once is None:
            return None
        head = keys_of(_identity(once, "").id).head
        salt, body = await self._store.fields(head, ("salt", "request"))
        if salt is None or body is None:
            return None
        check_repeat(once.body, body.decode())
        return _identity(once, salt.decode())

    async def install(
        self, setup: Setup, export: Export, once: Once | None, deadline_s: float
    ) -> Created:
        once = once or Once(key=secrets.token_hex(32), body="")
        salt = secrets.token_hex(16)
        created = _identity(once, salt)
        state = RunState(setup, Snapshot.model_validate(export.snapshot))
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
            narrated=len(export.narration),
        )
        batch = await asyncio.to_thread(_whole_run, run, export, once)
        add_head(batch, run, awaits_jobs=self._runs.awaits_jobs(run))
        if not await self._store.write(batch):
            return await self.recall(once) or await self.install(setup, export, once, deadline_s)
        await self._notifier.notify(run)
        return created

    async def export(self, run: Run) -> Export:
        at = keys_of(run.id)
        (head, narration, texts), logs = await self._store.read_together(
            hashes=(at.head, at.narration, at.texts),
            lists=(at.inputs, at.events, at.marks, at.snapshots, at.traces),
        )
        if head.get(b"salt") != run.salt.encode():
            raise NoSuchRun
        snapshot = head[b"snapshot"]
        return await asyncio.to_thread(_decoded, run.state.setup, snapshot, narration, texts, logs)

    async def page(self, after: str | None, limit: int) -> RunList:
        """The newest first."""
        entries = await self._store.descending(keys.CREATED, after, limit + 1)
        summaries = await asyncio.gather(*map(self._summary, entries[:limit]))
        return RunList(
            runs=tuple(filter(None, summaries)),
            next=entries[limit - 1] if len(entries) > limit else None,
        )

    async def _summary(self, entry: str) -> RunSummary | None:
        """None if the run has been deleted since it was listed."""
        milliseconds, _, run_id = entry.partition(":")
        head = keys_of(run_id).head
        header, turn, finished = await self._store.fields(head, ("header", "turn", "finished"))
        if header is None or turn is None:
            return None
        fields = orjson.loads(header)
        return RunSummary(
            id=run_id,
            scenario=fields["scenario"],
            turn=int(turn),
            finished=finished == b"1",
            created=int(milliseconds) / 1000,
            forked_from=fields["forked_from"],
        )

    async def delete(self, run: Run) -> None:
        await self._runs.delete(run.id)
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
    batch.do("ZADD", keys.CREATED, 0, listed)
    batch.append(at.inputs, [entry.model_dump_json() for entry in export.inputs])
    batch.append(at.events, [orjson.dumps(event) for event in export.events])
    batch.append(at.marks, [f"{point.inputs} {point.events}" for point in export.checkpoints])
    batch.append(at.snapshots, [pack(orjson.dumps(p.snapshot)) for p in export.checkpoints])
    starts = range(0, len(export.traces), TRACES_PER_ENTRY)
    entries = (export.traces[start : start + TRACES_PER_ENTRY] for start in starts)
    batch.append(at.traces, [pack(orjson.dumps(rows)) for rows in entries])
    for entry in export.narration:
        batch.do("HSET", at.narration, entry.turn, entry.model_dump_json())
    add_texts(batch, run.id, export.texts.values())
    return batch


def _decoded(
    setup: Setup, snapshot: bytes, narration: Fields, texts: Fields, logs: list[list[bytes]]
) -> Export:
    """Entry by entry, since one long call into pydantic would hold up the event loop."""
    inputs, events, marks, snapshots, traces = logs
    entries = map(Narration.model_validate_json, narration.values())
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
        narration=tuple(sorted(entries, key=lambda one: one.turn)),
        texts={ref.decode(): text.decode() for ref, text in sorted(texts.items())},
    )


def _checkpoint(turn: int, mark: bytes, snapshot: bytes) -> Checkpoint:
    inputs, events = map(int, mark.split())
    state = orjson.loads(zlib.decompress(snapshot))
    return Checkpoint(turn=turn, inputs=inputs, events=events, snapshot=state)
