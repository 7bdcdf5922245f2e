"""Loads runs from Redis, and commits to them under their version."""

import time
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import orjson
from cachetools import LRUCache
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from ttw_orchestrator.errors import NoSuchRun, Problem
from ttw_orchestrator.storage import keys
from ttw_orchestrator.storage.batch import SCRIPT, Batch
from ttw_orchestrator.storage.keys import keys_of
from ttw_orchestrator.storage.records import Change, Once, Opening, Run
from ttwcore.contracts.base import BadInput, text_ref
from ttwcore.contracts.chat import Trace
from ttwcore.contracts.events import Event
from ttwcore.run.header import FORMAT_VERSION, Header
from ttwcore.run.state import RunState, Snapshot
from ttwcore.scenarios import load_setup

STORE_ERRORS = (RedisError, OSError)
CACHED_RUNS = 256


def connect(url: str) -> Redis:
    # No retry: a commit whose answer was lost may have been made, and must not be made again.
    pool = BlockingConnectionPool.from_url(
        url, max_connections=64, timeout=10, socket_timeout=20, retry=Retry(NoBackoff(), 0)
    )
    return Redis.from_pool(pool)


def pack(data: bytes) -> bytes:
    return zlib.compress(data, 1)


def add_texts(batch: Batch, run_id: str, texts: Iterable[str]) -> None:
    key = keys_of(run_id).texts
    for text in set(texts):
        batch.do("HSETNX", key, text_ref(text), text)


def add_traces(batch: Batch, run_id: str, traces: Sequence[Trace]) -> None:
    """A prompt is stored by hash, so that its fixed part is kept once."""
    if not traces:
        return
    rows = [trace.model_dump(mode="json") for trace in traces]
    for row in rows:
        row["messages"] = [
            {"role": m["role"], "ref": text_ref(m["content"])} for m in row["messages"]
        ]
    at = keys_of(run_id)
    batch.do("RPUSH", at.traces, pack(orjson.dumps(rows)))
    add_texts(batch, run_id, (message.content for one in traces for message in one.messages))
    if spent := tokens_of(traces):
        batch.do("HINCRBY", at.head, "tokens", spent)


def tokens_of(traces: Sequence[Trace]) -> int:
    return sum(trace.prompt_tokens + trace.completion_tokens for trace in traces)


def add_head(batch: Batch, run: Run) -> None:
    batch.put(
        keys_of(run.id).head,
        version=run.version,
        snapshot=run.state.serialised,
        turn=run.state.snapshot.turn,
        finished=int(run.state.finished),
        inputs=run.inputs,
        events=run.events,
        opening=run.opening.model_dump_json() if run.opening else "",
    )
    batch.do("ZADD", keys.CHANGED, time.time(), run.id)
    batch.do("SADD" if run.state.awaits_work else "SREM", keys.AWAITING, run.id)


class Store:
    def __init__(self, redis: Redis) -> None:
        # Typed loosely, because redis-py's hints do not tell its async client from its sync one.
        self.redis: Any = redis
        self._script = redis.register_script(SCRIPT)
        self._cache: LRUCache[str, Run] = LRUCache(CACHED_RUNS)

    async def write(self, batch: Batch) -> bool:
        return bool(await self._script(keys=batch.keys, args=batch.arguments))

    async def load(self, run_id: str) -> Run:
        head = keys_of(run_id).head
        known = self._cache.get(run_id)
        if known:
            salt, version, tokens = await self.redis.hmget(head, "salt", "version", "tokens")
            if salt != known.salt.encode():
                known = None
            elif int(version) == known.version:
                return replace(known, tokens=int(tokens))
        fields = await self.redis.hgetall(head)
        if not fields:
            self._cache.pop(run_id, None)
            raise NoSuchRun
        run = self._cache[run_id] = _run(run_id, fields, known)
        return run

    def newest(self, run: Run) -> Run:
        """The latest version that this process knows, without asking Redis."""
        known = self._cache.get(run.id)
        return known if known and known.salt == run.salt and known.version > run.version else run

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
        add_head(batch, after)
        batch.append(at.inputs, [entry.model_dump_json() for entry in change.inputs])
        numbered = enumerate(events, before.events + 1)
        batch.append(at.events, [orjson.dumps({"seq": n, **one.flat()}) for n, one in numbered])
        if after.state.snapshot.turn > before.state.snapshot.turn:
            batch.do("RPUSH", at.marks, f"{after.inputs} {after.events}")
            batch.do("RPUSH", at.snapshots, pack(after.state.serialised))
        add_traces(batch, after.id, change.traces)
        add_texts(batch, after.id, change.texts)
        if answer:
            batch.do("HSET", at.answers, answer[0].key, pack(answer[0].body.encode() + answer[1]))
        if not await self.write(batch):
            return False
        self._cache[after.id] = after
        return True

    async def recall(self, run_id: str, once: Once | None) -> bytes | None:
        """The first answer to a request with this Idempotency-Key."""
        if once is None or not (stored := await self.redis.hget(keys_of(run_id).answers, once.key)):
            return None
        record, split = zlib.decompress(stored), len(once.body)
        check_repeat(once.body, record[:split].decode())
        return record[split:]

    async def store_texts(self, run: Run, texts: Sequence[str]) -> list[str]:
        batch = Batch()
        batch.expect(keys_of(run.id).head, "salt", run.salt)
        add_texts(batch, run.id, texts)
        if not await self.write(batch):
            raise NoSuchRun
        return [text_ref(text) for text in texts]

    async def texts(self, run_id: str, refs: Iterable[str]) -> dict[str, str]:
        """Those of the texts that the run has."""
        wanted = list(set(refs))
        found = await self.redis.hmget(keys_of(run_id).texts, wanted) if wanted else []
        pairs = zip(wanted, found, strict=True)
        return {ref: text.decode() for ref, text in pairs if text is not None}

    async def delete(self, run_id: str) -> None:
        at = keys_of(run_id)
        listed = await self.redis.hget(at.head, "listed")
        batch = Batch()
        for key in at:
            batch.do("UNLINK", key)
        batch.do("ZREM", keys.CREATED, listed or "")
        batch.do("ZREM", keys.CHANGED, run_id)
        batch.do("SREM", keys.AWAITING, run_id)
        await self.write(batch)
        self._cache.pop(run_id, None)


def check_repeat(body: str, first_body: str) -> None:
    if body != first_body:
        raise BadInput("Idempotency-Key: this key came with another body before; use a new key")


def _run(run_id: str, head: dict[bytes, bytes], known: Run | None) -> Run:
    if (stored_as := int(head[b"format"])) > FORMAT_VERSION:
        newer = f"this run has format {stored_as}, and this release reads up to {FORMAT_VERSION}"
        raise Problem(409, f"{newer}; upgrade to open it")
    setup = known.state.setup if known else load_setup(Header.model_validate_json(head[b"header"]))
    return Run(
        id=run_id,
        salt=head[b"salt"].decode(),
        token_hash=head[b"token_hash"].decode(),
        version=int(head[b"version"]),
        state=RunState(setup, Snapshot.model_validate_json(head[b"snapshot"])),
        inputs=int(head[b"inputs"]),
        events=int(head[b"events"]),
        tokens=int(head[b"tokens"]),
        opening=Opening.model_validate_json(head[b"opening"]) if head[b"opening"] else None,
    )
