"""Steps a run and commits the result, again and again until no other writer gets in first."""

import asyncio
import contextlib
import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import TTLCache
from pydantic import BaseModel

from ttw_orchestrator import metrics
from ttw_orchestrator.errors import NoSuchRun
from ttw_orchestrator.storage.in_turn import in_turn
from ttw_orchestrator.storage.notifier import Notifier
from ttw_orchestrator.storage.records import Change, Once, Run
from ttw_orchestrator.storage.repository import CACHED_RUNS, RunRepository, tokens_of
from ttw_orchestrator.storage.room import Room
from ttwcore.contracts.events import Event
from ttwcore.contracts.narration import Narrated
from ttwcore.mesh import telemetry
from ttwcore.run.step import step

Plan = Callable[[Run], Change]
Answer = Callable[[Run], BaseModel | bytes]

BULKY_SNAPSHOT = 2_000_000
REST, LONGEST_REST_S = 4, 1
"""The store serves nobody else during a commit, so after a bulky one the run rests for this many
times as long. Another run's turn then meets one such commit at most."""


class Committed(NamedTuple):
    run: Run
    answer: bytes


class RunWriter:
    def __init__(self, runs: RunRepository, notifier: Notifier, room: Room) -> None:
        self._runs, self._notifier, self._room = runs, notifier, room
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._rests: TTLCache[str, float] = TTLCache(CACHED_RUNS, LONGEST_REST_S)

    async def submit(
        self,
        run: Run,
        plan: Plan,
        answer: Answer | None = None,
        once: Once | None = None,
        *,
        heavy: bool = False,
    ) -> Committed:
        """`plan` sees the run as it is before, and `answer` as it is after. Both must be pure."""
        # The version is the guard. The lock only spares this process's own retries.
        async with self._locks.setdefault(run.id, asyncio.Lock()):
            run = self._runs.newest(run)
            while (first := await self._runs.recall(run.id, once)) is None:
                prepared = await in_turn(run, self._prepared, run, plan, answer, heavy=heavy)
                change, after, events, body = prepared
                with telemetry.span("commit", {"ttw.run": run.id, "ttw.version": after.version}):
                    kept = (once, body) if once else None
                    if await self._commit(run, after, change, events, kept):
                        break
                run = await self._runs.reload(run)
            else:
                return Committed(await self._runs.reload(run), first)
        metrics.count(change.traces)
        if after.state.snapshot.turn > run.state.snapshot.turn:
            is_news = self._notifier.is_worth_a_notice(after)
        else:
            is_news = any(event.public for event in events) and not change.opening
        await self._notifier.notify(after, followers=is_news)
        return Committed(after, body)

    def check_room(self, run: Run) -> None:
        """For a command that asks a model before it commits."""
        self._room.check_command(run)

    async def add_narration(self, run: Run, change: Change) -> Run:
        """Writes to the side log, which has no version. Gives the run as it then is."""
        if await self._runs.add_narration(run, change):
            metrics.count(change.traces)
            await self._notifier.wake_streams(run.id)
        return await self._runs.reload(run)

    async def add_unrequested_narration(self, sent: Narrated) -> None:
        """Keeps the words that a narrator of release 0.1 left in its own stream."""
        change = Change(narration=[sent.narration], traces=[sent.trace] if sent.trace else [])
        with contextlib.suppress(NoSuchRun):
            await self.add_narration(await self._runs.load(sent.run), change)

    async def _commit(
        self,
        before: Run,
        after: Run,
        change: Change,
        events: list[Event],
        answer: tuple[Once, bytes] | None,
    ) -> bool:
        if len(after.state.serialised) < BULKY_SNAPSHOT:
            return await self._runs.commit(before, after, change, events, answer)
        await asyncio.sleep(self._rests.get(after.id, 0) - time.monotonic())
        started = time.monotonic()
        is_made = await self._runs.commit(before, after, change, events, answer)
        now = time.monotonic()
        self._rests[after.id] = now + min(LONGEST_REST_S, REST * (now - started))
        return is_made

    def _prepared(
        self, run: Run, plan: Plan, answer: Answer | None
    ) -> tuple[Change, Run, list[Event], bytes]:
        change = plan(run)
        self._room.check(run, change)
        after, events = advanced(run, change)
        body = answer(after) if answer else b""
        if isinstance(body, BaseModel):
            body = body.model_dump_json().encode()
        # The commit needs both. The state keeps them, so a large board's cost the loop nothing.
        _ = after.state.serialised, after.state.awaits_work
        return change, after, events, body


def advanced(run: Run, change: Change) -> tuple[Run, list[Event]]:
    state, events = run.state, []
    for entry in change.inputs:
        state, caused = step(state, entry)
        events += caused
    has_turned = state.snapshot.turn > run.state.snapshot.turn
    after = replace(
        run,
        version=run.version + 1,
        state=state,
        inputs=run.inputs + len(change.inputs),
        events=run.events + len(events),
        tokens=run.tokens + tokens_of(change.traces),
        commands=0 if has_turned else run.commands + len(change.inputs),
        stamp=secrets.token_hex(4),
        opening=(change.opening or run.opening) if state.snapshot.turn_open else None,
    )
    return after, events
