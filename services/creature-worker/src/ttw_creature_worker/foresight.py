"""Asks a model early what a turn is likely to ask it, and recalls the reply if the turn does.

A reply is kept under the hash of its very request, so no other request can be given it.
"""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

import orjson
from cachetools import LRUCache
from pydantic import ValidationError

from ttwcore.contracts.base import text_ref
from ttwcore.contracts.chat import Completion, Profile, Question
from ttwcore.contracts.creature import MarketJob
from ttwcore.contracts.jobs import EngineState
from ttwcore.engines import mind
from ttwcore.engines.client import EngineError, Fault, request_body
from ttwcore.engines.council import Engine
from ttwcore.engines.watch import WatchedModel
from ttwcore.mesh import subjects
from ttwcore.mesh.messaging import BUS_ERRORS, MessageBus

Thought = asyncio.Task[Completion | None]
RUNS_REMEMBERED = 1024


class Forethought:
    def __init__(
        self, bus: MessageBus, engine: Engine, model: WatchedModel, limit_s: float
    ) -> None:
        self._bus, self._engine, self._model, self._limit_s = bus, engine, model, limit_s
        adapter = engine.adapter_folder.glob("adapter_*") if engine.adapter_folder else ()
        changed = sorted(file.stat().st_mtime_ns for file in adapter)
        self._identity = f"{engine.model_dump_json()} {changed}"
        """An adapter that was trained again in place is another model."""
        self._thinking: dict[str, dict[str, Thought]] = {}
        """By run and then by request, for as long as the model is at work on it."""
        self._played: LRUCache[str, int] = LRUCache(RUNS_REMEMBERED)

    async def think(self, job: MarketJob) -> None:
        """Returns at once. It wakes no paid engine, and takes no more runs than a worker would."""
        if self._engine.is_served_here:
            self._model.wake()
        is_late = time.time() > job.deadline or job.views[0].turn <= self._played.get(job.run, 0)
        has_room = job.run in self._thinking or len(self._thinking) < self._engine.concurrency
        if is_late or not has_room or self._model.state != EngineState.READY:
            return
        for key, question in self._keep_only(job).items():
            if key not in self._thinking.setdefault(job.run, {}):
                thought = asyncio.create_task(self._think(key, question))
                thought.add_done_callback(partial(self._forget, job.run, key))
                self._thinking[job.run][key] = thought

    def for_turn(self, job: MarketJob) -> "Recalling":
        """The model for this job. Thoughts that it has no use for are stopped."""
        self._played[job.run] = job.views[0].turn
        self._keep_only(job)
        return Recalling(self._model, partial(self._recall, job.run))

    def _keep_only(self, job: MarketJob) -> dict[str, Question]:
        questions = (mind.market_prompt().question(view, self._model.profile) for view in job.views)
        wanted = {self._key(job.run, question): question for question in questions}
        for key, thought in list(self._thinking.get(job.run, {}).items()):
            if key not in wanted:
                thought.cancel()
                self._forget(job.run, key, thought)
        return wanted

    def _forget(self, run: str, key: str, thought: Thought) -> None:
        if (thoughts := self._thinking.get(run, {})).get(key) is thought:
            del thoughts[key]
            if not thoughts:
                del self._thinking[run]

    def _key(self, run: str, question: Question) -> str:
        body = orjson.dumps(request_body(self._model.name, self._model.profile, question)).decode()
        return f"ahead:{text_ref(f'{run} {self._identity} {body}')}"

    async def _think(self, key: str, question: Question) -> Completion | None:
        """The reply is stored, since another worker may be given the turn."""
        completion = await self._stored(key)
        with contextlib.suppress(EngineError, *BUS_ERRORS):
            if completion is None:
                completion = await self._model.complete(question, self._limit_s)
                await self._bus.store(subjects.reply(key), completion, key)
        return completion

    async def _stored(self, key: str) -> Completion | None:
        with contextlib.suppress(ValidationError, *BUS_ERRORS):
            if stored := await self._bus.stored_reply(key):
                return Completion.model_validate_json(stored)
        return None

    async def _recall(self, run: str, question: Question, timeout_s: float) -> Completion | None:
        key = self._key(run, question)
        if (thought := self._thinking.get(run, {}).get(key)) is None:
            return await self._stored(key)
        await asyncio.wait([thought], timeout=timeout_s)
        if not thought.done():
            raise EngineError(Fault.TIMEOUT)
        return None if thought.cancelled() else thought.result()


@dataclass(frozen=True)
class Recalling:
    """A Model that is called only for what has not been thought already."""

    model: WatchedModel
    recall: Callable[[Question, float], Awaitable[Completion | None]]

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def profile(self) -> Profile:
        return self.model.profile

    async def complete(self, question: Question, timeout_s: float) -> Completion:
        give_up = time.monotonic() + timeout_s
        recalled = await self.recall(question, timeout_s)
        return recalled or await self.model.complete(question, give_up - time.monotonic())
