"""Follows runs through the API, by cursor. Nothing here outlives the process, or needs to."""

import asyncio
import re
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from cachetools import TTLCache

from ttw_wiki_sync.pages.renderer import Shown
from ttw_wiki_sync.story import Chronicle
from ttwcore.client import AsyncClient, Invalid, Refused
from ttwcore.contracts.board import Audience, BoardView
from ttwcore.mesh.internal import InternalApi, RunGone
from ttwcore.mesh.settings import Settings

RUN_ID = re.compile(r"[A-Za-z0-9]{1,64}")
PAST_ALL_EVENTS = 2**40
RUNS_REMEMBERED, REMEMBERED_S = 128, 600


@dataclass
class FollowedRun:
    id: str
    scenario: str = ""
    mirror: bool = False
    finished: bool = False
    version: int = 0
    cursor: int = 0
    story: Chronicle = field(default_factory=Chronicle)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Runs:
    def __init__(self, settings: Settings) -> None:
        self._api = InternalApi(settings)
        self.public = AsyncClient(settings.api_url, timeout_s=30)
        self._operator = settings.operator_token
        self._in_use: WeakValueDictionary[str, FollowedRun] = WeakValueDictionary()
        self._recent: TTLCache[str, FollowedRun] = TTLCache(RUNS_REMEMBERED, REMEMBERED_S)

    async def current(self, run_id: str) -> FollowedRun:
        """The run, with every event so far. Raises RunGone."""
        if not RUN_ID.fullmatch(run_id):
            raise RunGone(run_id)
        run = self._recent[run_id] = self._in_use.setdefault(run_id, FollowedRun(run_id))
        async with run.lock:
            events, cursor, more = [], run.cursor, True
            while more:
                page = await self._api.get(run_id, "public", after=cursor)
                events += page["events"]
                cursor, more = page["cursor"], page["more"]
            if page["version"] < run.version:
                # The run was deleted, and made again with the same Idempotency-Key.
                self.forget(run_id)
                return await self.current(run_id)
            # Taken with no wait between them, so that nobody sees half of a commit.
            for event in events:
                run.story.take(event)
            run.scenario, run.mirror = page["scenario"], page["mirror"]
            run.finished, run.version, run.cursor = page["finished"], page["version"], cursor
        return run

    def forget(self, run_id: str) -> None:
        self._recent.pop(run_id, None)
        self._in_use.pop(run_id, None)

    async def head(self, run_id: str) -> tuple[int, bool]:
        """The version, and whether the run asks for a mirror."""
        page = await self._api.get(run_id, "public", after=PAST_ALL_EVENTS)
        return page["version"], page["mirror"]

    async def show(self, run: FollowedRun, audience: Audience, before: Shown | None) -> Shown:
        """The board's texts are fetched only when the board has changed since `before`."""
        version, finished, story = run.version, run.finished, run.story.copy()
        light = await self._api.get(run.id, "board", audience=audience, texts="false")
        mark = (story.board_events, hash(repr(light)))
        if before and before.mark == mark:
            board = before.board
        else:
            whole = await self._api.get(run.id, "board", audience=audience)
            board = await asyncio.to_thread(BoardView.model_validate, whole)
        return Shown(run.id, run.scenario, audience, board, version, finished, story, mark)

    async def listed(self) -> AsyncIterator[str]:
        """Every run's id, the newest first. Only the operator may ask."""
        if self._operator is None:
            return
        client, after = self.public.with_token(self._operator.get_secret_value()), None
        while True:
            page = await client.list_runs(after=after, limit=500)
            for run in page.runs:
                yield run.id
            if not (after := page.next):
                return

    async def dispute(
        self, run_id: str, node: str, reason: str, key: str, token: str
    ) -> str | None:
        """Gives the API's words if it refuses. The same `key` disputes only once."""
        try:
            await self.public.with_token(token).dispute(run_id, node, reason, key=key)
        except (Refused, Invalid) as error:
            return error.detail
        return None
