"""Moves whole runs in and out of the store. New runs, forks, imports and restores enter alike."""

import asyncio
import hashlib
import hmac
import secrets
import time

import orjson

from ttw_orchestrator.aside import aside
from ttw_orchestrator.errors import NoSuchRun, Problem
from ttw_orchestrator.storage import keys
from ttw_orchestrator.storage.batch import Batch
from ttw_orchestrator.storage.keys import keys_of
from ttw_orchestrator.storage.notifier import Notifier
from ttw_orchestrator.storage.records import Once, Opening, Run
from ttw_orchestrator.storage.repository import RunRepository, check_repeat, for_the_head
from ttw_orchestrator.storage.staging import Staging
from ttw_orchestrator.storage.store import Store
from ttw_orchestrator.storage.stored import StoredRun, is_packed, unpacked
from ttw_orchestrator.storage.texts import RunTexts
from ttwcore.contracts.api import Created, RunList, RunSummary
from ttwcore.contracts.base import text_ref
from ttwcore.run.header import FORMAT_VERSION

LOG_PAGE = 200


def _identity(once: Once, salt: str) -> Created:
    """Both follow from the request's key, so a repeat gets them again and no token is stored."""
    token = hmac.new(salt.encode(), once.key.encode(), hashlib.sha256).hexdigest()
    return Created(id=text_ref(once.key)[:16], token=token)


class Archive:
    def __init__(
        self, store: Store, runs: RunRepository, notifier: Notifier, deadline_s: float, forks: int
    ) -> None:
        """A turn that is open in a run that enters has `deadline_s` to close."""
        self._store, self._runs, self._notifier = store, runs, notifier
        self._texts, self._deadline_s, self._max_forks = RunTexts(store), deadline_s, forks

    async def has_seen(self, key: str) -> bool:
        """Whether a request with this key has created a run. It needs no body."""
        head = keys_of(_identity(Once(key=key, body=""), "").id).head
        return any(await self._store.fields(head, ["salt"]))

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
        self, stored: StoredRun, once: Once | None, parent: Run | None = None
    ) -> Created:
        """Under a new id and token. A fork takes its texts from its `parent`."""
        once = once or Once(key=secrets.token_hex(32), body="")
        salt = secrets.token_hex(16)
        created = _identity(once, salt)
        identity = {
            "format": str(FORMAT_VERSION),
            "version": "1",
            "salt": salt,
            "token_hash": text_ref(created.token),
            "request": once.body,
            "listed": f"{round(time.time() * 1000):013d}:{created.id}",
        }
        while not await self._enter(created.id, stored, identity, parent):
            if first := await self.recall(once):
                return first
        return created

    async def restore(self, run_id: str, stored: StoredRun) -> bool:
        """Under its own id and token. False, with nothing written, if the id is taken."""
        return await self._enter(run_id, stored, {}, None)

    async def read(self, run: Run, *, texts: bool = True, answers: bool = False) -> StoredRun:
        """The run as one commit left it. What only grows is read afterwards, in pages."""
        at = keys_of(run.id)
        (head, narration, *given), (marks, traces) = await self._store.read_together(
            hashes=(at.head, at.narration, *[at.answers] * answers), lists=(at.marks, at.traces)
        )
        if head.get(b"salt") != run.salt.encode():
            raise NoSuchRun
        if is_packed(head[b"snapshot"]):
            head[b"snapshot"] = await aside(unpacked, head[b"snapshot"])
        stored = StoredRun(
            head={name.decode(): value.decode() for name, value in head.items()},
            inputs=await self._first(at.inputs, int(head[b"inputs"])),
            events=await self._first(at.events, int(head[b"events"])),
            marks=marks,
            snapshots=await self._first(at.snapshots, len(marks)),
            traces=traces,
            narration=narration,
            texts=await self._texts.every(run.id) if texts else {},
            answers=given[0] if answers else {},
        )
        stored.head.pop("layers", None)
        await self._runs.reload(run)  # It may have been deleted under the reader.
        return stored

    async def check_forkable(self, parent: Run) -> int:
        """How many forks have been made of it, and of its ancestors before it was."""
        salt, forks = await self._store.fields(keys_of(parent.id).head, ("salt", "forks"))
        if salt != parent.salt.encode():
            raise NoSuchRun
        if (count := int(forks or 0)) >= self._max_forks:
            limit = f"the limit is {self._max_forks:,} (TTW_MAX_FORKS)"
            raise Problem(409, f"this run and its ancestors have had {count:,} forks, and {limit}")
        return count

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

    async def _enter(
        self, run_id: str, stored: StoredRun, identity: dict[str, str], parent: Run | None
    ) -> bool:
        """False if the id is taken."""
        at, staging = keys_of(run_id), Staging(self._store, stored)
        head = stored.head | identity | {"size": str(stored.size)}
        # Only a new story is sure to be owed no job. The sweeper looks at any other run.
        may_be_owed = bool(stored.inputs) or orjson.loads(head["snapshot"])["wood"] is None
        snapshot = await for_the_head(head.pop("snapshot").encode())
        try:
            await staging.write()
            while True:
                batch = self._creating(run_id, head, may_be_owed=may_be_owed)
                batch.put(at.head, **snapshot)
                staging.finish(batch, run_id)
                if parent:
                    await self._descend(batch, parent, run_id)
                if await self._store.write(batch):
                    break
                if any(await self._store.fields(at.head, ["salt"])):
                    return False
                await staging.check_kept()
        finally:
            await staging.discard()
        await self._notifier.notify(await self._runs.load(run_id, parent))
        return True

    def _creating(self, run_id: str, head: dict[str, str], *, may_be_owed: bool) -> Batch:
        at, batch = keys_of(run_id), Batch()
        batch.expect(at.head, "salt", "")
        batch.put(at.head, **head)
        if head["opening"]:
            afresh = {"deadline": time.time() + self._deadline_s, "owner": "nobody"}
            opening = Opening.model_validate_json(head["opening"]).model_copy(update=afresh)
            batch.put(at.head, opening=opening.model_dump_json())
        batch.do("ZADD", keys.CREATED, 0, head["listed"])
        batch.do("ZADD", keys.CHANGED, time.time(), run_id)
        if may_be_owed:
            batch.do("SADD", keys.AWAITING, run_id)
        return batch

    async def _descend(self, batch: Batch, parent: Run, fork_id: str) -> None:
        forks, head = await self.check_forkable(parent), keys_of(parent.id).head
        batch.expect(head, "salt", parent.salt)
        batch.expect(head, "forks", str(forks or ""))
        for one in (head, keys_of(fork_id).head):
            batch.put(one, forks=forks + 1)
        await self._texts.share(batch, parent.id, fork_id)

    async def _first(self, key: str, count: int) -> list[bytes]:
        items: list[bytes] = []
        for start in range(0, count, LOG_PAGE):
            items += await self._store.items(key, start, min(count, start + LOG_PAGE) - 1)
        return items
