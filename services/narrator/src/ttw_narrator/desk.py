"""Follows each run by cursor, and tells every closed turn once."""

import asyncio
import time
from dataclasses import dataclass, field

from cachetools import LRUCache

from ttwcore.contracts.chat import Trace
from ttwcore.contracts.jobs import Notice
from ttwcore.contracts.narration import Narrated, Narration, Scene, Scenes
from ttwcore.engines import narration
from ttwcore.engines.client import ChatClient
from ttwcore.engines.council import Council
from ttwcore.mesh import subjects
from ttwcore.mesh.bus import Bus
from ttwcore.mesh.internal import InternalApi, RunGone
from ttwcore.wording.ticker import by_ticker

CALL_S = 30
YIELD_S = 20
RUNS_REMEMBERED = 4096


@dataclass
class Cursor:
    """The API knows what is stored. This also covers what is still on its way there."""

    told: int = 0
    latest: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Desk:
    def __init__(self, bus: Bus, api: InternalApi, council: Council, local_url: str) -> None:
        self._bus, self._api, self._council, self._local_url = bus, api, council, local_url
        self._cursors: LRUCache[str, Cursor] = LRUCache(RUNS_REMEMBERED)
        self._models: dict[str, ChatClient] = {}

    async def catch_up(self, notice: Notice) -> None:
        if notice.deleted or self._council.engine(self._council.narrator_engine).is_instinct:
            # With no model there is nothing to add to the ticker, which the API makes by itself.
            self._cursors.pop(notice.life, None)
            return
        cursor = self._cursors.setdefault(notice.life, Cursor())
        cursor.latest = max(cursor.latest, notice.turn)
        async with cursor.lock:
            while cursor.told < notice.turn:
                try:
                    answer = await self._api.get(notice.run, "scenes", after=cursor.told)
                except RunGone:
                    return
                untold = Scenes.model_validate(answer)
                cursor.latest = max(cursor.latest, untold.latest)
                if not untold.scenes:
                    cursor.told = notice.turn
                for scene in untold.scenes:
                    words, trace = await self._tell(scene, untold, cursor)
                    told = Narrated(run=notice.run, narration=words, trace=trace)
                    message_id = f"{notice.life}:{scene.turn}"
                    await self._bus.store(subjects.NARRATIONS.subject, told, message_id)
                    cursor.told = scene.turn

    async def _tell(
        self, scene: Scene, untold: Scenes, cursor: Cursor
    ) -> tuple[Narration, Trace | None]:
        name, engine = untold.engine, self._council.engine(untold.engine)
        if engine.is_instinct:
            return by_ticker(scene), None
        if untold.budget_spent:
            return by_ticker(scene, "the run's token budget is spent"), None
        if reason := await self._wait_for_the_engine(name, scene, cursor):
            return by_ticker(scene, reason), None
        if name not in self._models:
            self._models[name] = ChatClient(engine, self._local_url)
        timeout_s = min(CALL_S, self._council.turn_deadline_s)
        return await narration.by_model(scene, name, self._models[name], timeout_s)

    async def _wait_for_the_engine(self, engine: str, scene: Scene, cursor: Cursor) -> str | None:
        """Market jobs go first. Gives the reason if the moment for this turn has passed."""
        give_up = time.monotonic() + YIELD_S
        while scene.turn >= cursor.latest:
            if not await self._bus.is_busy(subjects.market(engine)):
                return None
            if time.monotonic() > give_up:
                return "the market kept the narrator's engine busy"
            await asyncio.sleep(0.1)
        return "the story had moved on"
