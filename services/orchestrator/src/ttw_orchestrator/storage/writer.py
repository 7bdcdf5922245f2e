"""Steps a run and commits the result, again and again until no other writer gets in first."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakValueDictionary

from pydantic import BaseModel

from ttw_orchestrator import metrics
from ttw_orchestrator.storage.notifier import Notifier
from ttw_orchestrator.storage.records import Change, Once, Run
from ttw_orchestrator.storage.store import Store, tokens_of
from ttwcore.contracts.events import Event
from ttwcore.mesh import telemetry
from ttwcore.run.step import step

Plan = Callable[[Run], Change]


class Committed(NamedTuple):
    run: Run
    answer: bytes


class RunWriter:
    def __init__(self, store: Store, notifier: Notifier) -> None:
        self._store, self._notifier = store, notifier
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.followers: list[Callable[[Run], None]] = []
        """Each is called with the run after every commit that this process makes."""
        self.preparers: list[Callable[[Run, Plan], Awaitable[Plan]]] = []
        """Each may wait for more to commit along with a plan, before the run is locked."""

    async def submit(
        self,
        run: Run,
        plan: Plan,
        answer: Callable[[Run], BaseModel] | None = None,
        once: Once | None = None,
    ) -> Committed:
        """`plan` sees the run as it is before, and `answer` as it is after. Both must be pure."""
        for prepare in self.preparers:
            plan = await prepare(run, plan)
        # The version is the guard. The lock only spares this process's own retries.
        async with self._locks.setdefault(run.id, asyncio.Lock()):
            run = self._store.newest(run)
            while (first := await self._store.recall(run.id, once)) is None:
                change = plan(run)
                after, events = advanced(run, change)
                body = answer(after).model_dump_json().encode() if answer else b""
                with telemetry.span("commit", {"ttw.run": run.id, "ttw.version": after.version}):
                    kept = (once, body) if once else None
                    if await self._store.commit(run, after, change, events, kept):
                        break
                run = await self._store.load(run.id)
            else:
                return Committed(run, first)
        metrics.count(change.traces)
        if after.state.snapshot.turn > run.state.snapshot.turn:
            is_news = self._notifier.is_worth_a_notice(after)
        else:
            is_news = any(event.public for event in events) and not change.opening
        await self._notifier.notify(after, followers=is_news)
        for follower in self.followers:
            follower(after)
        return Committed(after, body)


def advanced(run: Run, change: Change) -> tuple[Run, list[Event]]:
    state, events = run.state, []
    for entry in change.inputs:
        state, caused = step(state, entry)
        events += caused
    after = replace(
        run,
        version=run.version + 1,
        state=state,
        inputs=run.inputs + len(change.inputs),
        events=run.events + len(events),
        tokens=run.tokens + tokens_of(change.traces),
        opening=(change.opening or run.opening) if state.snapshot.turn_open else None,
    )
    return after, events
