"""What a player reads of a run's logs: events, traces and narration, as a page or as they come."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from typing import Any

import orjson

from ttw_orchestrator.errors import NoSuchRun, Problem
from ttw_orchestrator.jobs.pipeline import JobPipeline
from ttw_orchestrator.runs.masking import masked
from ttw_orchestrator.settings import OrchestratorSettings
from ttw_orchestrator.storage.logs import Logs
from ttw_orchestrator.storage.notifier import Notifier
from ttw_orchestrator.storage.records import Run
from ttw_orchestrator.storage.repository import RunRepository
from ttw_orchestrator.storage.store import STORE_ERRORS
from ttwcore.contracts.events import parse_event
from ttwcore.contracts.narration import Narration
from ttwcore.mesh._uploads import household
from ttwcore.wording import words_for

STREAM_PAGE = 500
# The signal of a change is lost when NATS restarts, so a stream also looks by itself.
LOOK_S = 2

News = tuple[int, bytes] | Narration
"""An event as JSON, with its `seq`; or a turn's narration."""


class Feeds:
    def __init__(
        self,
        settings: OrchestratorSettings,
        runs: RunRepository,
        logs: Logs,
        notifier: Notifier,
        pipeline: JobPipeline,
    ) -> None:
        self._settings, self._runs, self._logs = settings, runs, logs
        self._notifier, self._pipeline = notifier, pipeline
        self._streams: Counter[tuple[str, str]] = Counter()

    async def events(self, run: Run, after: int, limit: int) -> list[bytes]:
        return await self._logs.events(run.id, after, limit)

    async def worded_events(self, run: Run, after: int, limit: int) -> list[bytes]:
        return await asyncio.to_thread(_with_words, await self.events(run, after, limit))

    async def traces(
        self, run: Run, last: int | None, *, for_operator: bool
    ) -> AsyncIterator[dict[str, Any]]:
        hides = run.state.keeps_secrets and not for_operator
        async for row in self._logs.traces(run.id, last):
            yield masked(row) if hides else row

    async def narration(self, run: Run, after: int, limit: int) -> list[Narration]:
        entries = await self._logs.narration(run, after, limit)
        if not run.opening and any(entry.pending for entry in entries):
            # The sweeper does not know of narration that was owed under release 0.1.
            self._pipeline.advance(run)
        return entries

    @contextlib.contextmanager
    def place(self, run: Run, address: str | None) -> Iterator[None]:
        """For one stream. The operator has no `address`, and so no share to use up."""
        most = self._settings
        limits = {("to this run", run.id): most.max_streams_per_run}
        if address:
            limits["from this address", household(address)] = most.max_streams_per_address
        limits["to this server", ""] = most.max_streams
        for share, limit in limits.items():
            if self._streams[share] >= limit:
                detail = f"too many event streams are open {share[0]} (the limit is {limit})"
                raise Problem(429, f"{detail}; close one, or poll", 5)
        taken = Counter(limits.keys())
        self._streams += taken
        try:
            yield
        finally:
            self._streams -= taken

    def follow(
        self, run: Run, after: int, stop: asyncio.Event, *, narration: bool
    ) -> AsyncGenerator[News, None]:
        """The events past `after`, and then whatever happens."""
        return self._follow(run.id, after, self._logs.settled(run) if narration else None, stop)

    async def _follow(
        self, run_id: str, after: int, narrated: int | None, stop: asyncio.Event
    ) -> AsyncGenerator[News, None]:
        # When the store is away the stream ends, and the reader comes back with Last-Event-ID.
        with (
            self._notifier.listening(run_id) as changed,
            contextlib.suppress(NoSuchRun, *STORE_ERRORS),
        ):
            while not stop.is_set():
                changed.clear()
                run = await self._runs.load(run_id)
                while after < run.events and (page := await self.events(run, after, STREAM_PAGE)):
                    for event in page:
                        after += 1
                        yield after, event
                if narrated is not None and (new := self._logs.settled(run) - narrated) > 0:
                    for entry in await self._logs.narration(run, narrated, new):
                        narrated = entry.turn
                        yield entry
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), LOOK_S)


def _with_words(events: list[bytes]) -> list[bytes]:
    rows = map(orjson.loads, events)
    return [orjson.dumps(row | {"words": words_for(parse_event(row)).model_dump()}) for row in rows]
