"""A model in the Patron's seat, for one turn at a time, so a player can take over at any."""

import asyncio
import contextlib
from weakref import WeakValueDictionary

import orjson

from ttw_orchestrator.errors import Problem
from ttw_orchestrator.jobs.admission import Admission
from ttw_orchestrator.jobs.owed import patron_round
from ttw_orchestrator.jobs.pipeline import JobPipeline
from ttw_orchestrator.runs.talking import Talking
from ttw_orchestrator.storage.logs import Logs
from ttw_orchestrator.storage.records import Change, Once, Run
from ttw_orchestrator.storage.repository import RunRepository
from ttwcore.contracts.autopilot import AutopilotRequest, PatronSight, PlanReport
from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.contracts.events import Event, parse_event
from ttwcore.contracts.events.story import PlanEvent
from ttwcore.engines import _patron
from ttwcore.engines.council import Council
from ttwcore.run import _piloting
from ttwcore.run.inputs import AnyInput
from ttwcore.run.step import step
from ttwcore.wording._briefing import briefing

RECENT_EVENTS = 300


class Autopilot:
    def __init__(
        self,
        council: Council,
        runs: RunRepository,
        logs: Logs,
        pipeline: JobPipeline,
        admission: Admission,
        talking: Talking,
    ) -> None:
        self._council, self._runs, self._logs = council, runs, logs
        self._pipeline, self._admission, self._talking = pipeline, admission, talking
        self._seats: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def plan(self, run: Run, request: AutopilotRequest, once: Once | None) -> bytes:
        """Answers, queues and guesses in one commit. It does not play the turn."""
        engine = request.engine or self._council.patrons[0]
        if engine not in self._council.patrons:
            able = ", ".join(self._council.patrons)
            raise BadInput(f"engine: {engine!r} cannot play the Patron; use one of {able}")
        async with self._seats.setdefault(run.id, asyncio.Lock()):
            # First, so that a key that is not found cannot have been applied to this state.
            run = self._runs.newest(run)
            if (first := await self._runs.recall(run.id, once)) is not None:
                return first
            return await self._plan(run, engine, request.turn, once)

    async def _plan(self, run: Run, engine: str, turn: int | None, once: Once | None) -> bytes:
        if turn not in (None, now := run.state.snapshot.turn):
            raise Refusal(f"turn: the run is at turn {now}, not {turn}; read it again")
        events = await self._recent(run)
        if any(isinstance(one, PlanEvent) and one.turn == now and not one.fault for one in events):
            raise Refusal(f"turn {now + 1} has its plan already; play the turn")
        sight = _piloting.sight(run.state, briefing(events))
        plan, trace = await self._ask(run, sight, engine)
        reports: list[PlanReport] = []

        def change(latest: Run) -> Change:
            if latest.version != run.version:
                raise Refusal("the story moved on while the model thought; ask it again")
            states, inputs = [latest.state], list[AnyInput]()

            def submit(entry: AnyInput) -> None:
                states.append(step(states[-1], entry)[0])
                inputs.append(entry)

            reports.append(_piloting.carry_out(plan, trace, sight.view, submit))
            return Change(inputs=inputs, traces=[trace])

        done = await self._pipeline.submit(run, change, lambda _: reports[-1], once)
        if plan.line:
            # The plan stands without its line, which is a commit of its own.
            with contextlib.suppress(Refusal, Problem):
                await self._talking.say(done.run, plan.line, None)
        return done.answer

    async def _recent(self, run: Run) -> list[Event]:
        count = min(run.events, RECENT_EVENTS)
        rows = await self._logs.events(run.id, run.events - count, count)
        return [parse_event(orjson.loads(row)) for row in rows]

    async def _ask(self, run: Run, sight: PatronSight, engine: str) -> _patron.Planned:
        if self._council.engine(engine).is_instinct:
            return _patron.by_instinct(sight, engine)
        if reason := (await self._admission.stand_ins(run, [engine], wait=True)).get(engine):
            raise Refusal(f"{reason}; play on by hand, or with the engine `instinct`")
        with self._admission.place([engine]):
            asked = patron_round(_patron.question(sight), engine, self._council)
            [trace] = (await self._pipeline.ask(run, asked)).traces
        return _patron.read(sight, trace)
