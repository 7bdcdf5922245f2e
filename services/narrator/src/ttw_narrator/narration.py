"""Answers a narration job, with at most one model call, made after the market's."""

import asyncio
import time

from ttwcore.contracts.jobs import (
    BENCHED,
    BUDGET_SPENT,
    MOVED_ON,
    NarrationJob,
    NarrationReply,
    Notice,
)
from ttwcore.contracts.narration import Scenes
from ttwcore.engines.client import ChatClient
from ttwcore.engines.council import Council
from ttwcore.engines.narration import by_model
from ttwcore.mesh import subjects
from ttwcore.mesh.internal import InternalApi, RunGone
from ttwcore.mesh.messaging import MessageBus
from ttwcore.wording.ticker import by_ticker

CALL_S = 30
YIELD_S = 20
LOOK_S = 0.1
# Of the time left to a job, the part that a call may take, so that its reply still arrives.
CALL_SHARE = 0.9
MARKET_BUSY = "the market kept the narrator's engine busy"


class NarrationWork:
    def __init__(self, bus: MessageBus, api: InternalApi, council: Council, local_url: str) -> None:
        self._bus, self._api, self._council, self._local_url = bus, api, council, local_url
        self._models: dict[str, ChatClient] = {}
        self._latest: dict[NarrationJob, int] = {}
        """For each job in hand, the last turn that its run is known to have closed."""

    async def start(self) -> None:
        if not self._council.engine(self._council.narrator_engine).is_instinct:
            await self._bus.subscribe(subjects.notice("*"), self._on_notice)

    async def answer(self, job: NarrationJob) -> NarrationReply:
        self._latest[job] = job.turn
        try:
            return await self._narrate(job)
        except RunGone:
            return NarrationReply()
        finally:
            del self._latest[job]

    async def _narrate(self, job: NarrationJob) -> NarrationReply:
        read = Scenes.model_validate(await self._api.get(job.run, "scenes", turn=job.turn))
        if not read.scenes:
            return NarrationReply()
        self._latest[job] = max(self._latest[job], read.latest)
        scene, name, engine = read.scenes[0], read.engine, self._council.engine(read.engine)
        if engine.is_instinct:
            return NarrationReply(narration=by_ticker(scene))
        if read.benched:
            return NarrationReply(narration=by_ticker(scene, BENCHED))
        if reason := BUDGET_SPENT if read.budget_spent else await self._yield_to_market(job, name):
            return NarrationReply(narration=by_ticker(scene, reason))
        if name not in self._models:
            self._models[name] = ChatClient(engine, self._local_url)
        left_s = (job.deadline - time.time()) * CALL_SHARE
        timeout_s = min(CALL_S, self._council.turn_deadline_s, left_s)
        narration, trace = await by_model(scene, name, self._models[name], timeout_s, job.allowance)
        return NarrationReply(narration=narration, trace=trace)

    async def _yield_to_market(self, job: NarrationJob, engine: str) -> str | None:
        """Waits until the engine has no market jobs. Gives the reason if the moment has passed."""
        give_up = min(time.time() + YIELD_S, job.deadline)
        while self._latest[job] == job.turn:
            if time.time() > give_up:
                return MARKET_BUSY
            if not await self._bus.is_busy(subjects.market(engine)):
                return None
            await asyncio.sleep(LOOK_S)
        return MOVED_ON

    def _on_notice(self, _: str, body: bytes) -> None:
        notice = Notice.model_validate_json(body)
        for job, latest in self._latest.items():
            if job.run == notice.run:
                self._latest[job] = max(latest, notice.turn)
