"""Answers a board job: one unit's work on one hex."""

import asyncio
import time

from ttw_creature_worker.job_timer import JobTimer
from ttwcore.contracts.board_jobs import BoardJob, BoardReply, Failure, Work, WorkBrief
from ttwcore.contracts.jobs import EngineState
from ttwcore.documents import refs_of
from ttwcore.engines.watch import WatchedModel
from ttwcore.mesh.board_jobs import GONE, calls_for, read_brief, stored_reply, work_kit
from ttwcore.mesh.internal import InternalApi, RunGone
from ttwcore.minds.work.calls import CallFailed
from ttwcore.minds.work.unit import UnitTask


class BoardWork:
    def __init__(self, api: InternalApi, engine: str, model: WatchedModel | None) -> None:
        self._api, self._engine = api, engine
        # A tuned mind knows only the market, so instinct works its creature's hexes.
        self._model = None if model and model.profile.prompt == "brief" else model
        self.timer = JobTimer()

    async def answer(self, job: BoardJob) -> BoardReply:
        try:
            return await self._work(job)
        except RunGone:
            return GONE

    async def _work(self, job: BoardJob) -> BoardReply:
        brief = await read_brief(self._api, job, WorkBrief)
        packets = (packet for handout in brief.handouts for packet in handout.packets)
        texts = await self._api.texts(job.run, refs_of(packets))
        await self._wait_for_engine(job)
        calls = calls_for("unit", brief.unit, brief.turn, self._engine, self._model, job)
        calls.seed = brief.seed
        task = UnitTask(brief, texts, calls, work_kit())
        # Read in a thread, and kept by the task: this loop also answers every run's market jobs.
        await asyncio.to_thread(task.material)
        result: Work | Failure
        try:
            with self.timer.timing():
                working = task.by_model() if self._model else asyncio.to_thread(task.on_instinct)
                result = await working
        except CallFailed as failure:
            result = Failure(reason=str(failure))
        return await stored_reply(self._api, job, result, calls, task.out)

    async def _wait_for_engine(self, job: BoardJob) -> None:
        """A cold start takes minutes, and a workshop's deadline has room for it."""
        if self._model:
            self._model.wake()
            give_up = (time.time() + job.deadline) / 2
            while self._model.state == EngineState.WAKING and time.time() < give_up:
                await asyncio.sleep(0.1)
