"""Talk: hear a line, ask its creature, and commit the act with the answer as one input."""

import asyncio
from weakref import WeakValueDictionary

from ttw_orchestrator.jobs.admission import Admission
from ttw_orchestrator.jobs.owed import talk_round
from ttw_orchestrator.jobs.pipeline import JobPipeline
from ttw_orchestrator.runs.hearing import Hearing
from ttw_orchestrator.storage.records import Change, Once, Run
from ttw_orchestrator.storage.repository import RunRepository
from ttw_orchestrator.storage.writer import advanced
from ttwcore.contracts.base import Refusal
from ttwcore.contracts.events.talk import TalkEvent
from ttwcore.contracts.names import PATRON
from ttwcore.contracts.talk import Act, Speech, TalkAnswer, TalkQuote, TalkRequest
from ttwcore.engines.council import Council
from ttwcore.run import _talking


class Talking:
    def __init__(
        self,
        council: Council,
        runs: RunRepository,
        pipeline: JobPipeline,
        admission: Admission,
        hearing: Hearing,
    ) -> None:
        self._council, self._runs, self._pipeline = council, runs, pipeline
        self._admission, self._hearing = admission, hearing
        self._floors: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def quote(self, run: Run, request: TalkRequest) -> TalkQuote:
        return _talking.quote(run.state, request, *await self._heard(run, request))

    async def say(self, run: Run, request: TalkRequest, once: Once | None) -> bytes:
        # One line at a time, so that those past the limit are refused before a model is called.
        async with self._floors.setdefault(run.id, asyncio.Lock()):
            # First, so that a key that is not found cannot have been applied to this state.
            run = self._runs.newest(run)
            if (first := await self._runs.recall(run.id, once)) is not None:
                return first
            return await self._say(run, request, once)

    async def _heard(self, run: Run, request: TalkRequest) -> tuple[Act, str]:
        setting = _talking.setting_for(run.state, request.target)
        if request.act:
            return request.act, PATRON
        return await self._hearing.hear(request.text, setting)

    async def _say(self, run: Run, request: TalkRequest, once: Once | None) -> bytes:
        quote = await self.quote(run, request)
        speech = Speech(target=request.target, act=quote.act, about=quote.about)
        view = _talking.talk_view(run.state, speech)
        engine = self._council.talks_for(request.target, run.header.cast)
        skip = await self._admission.why_mute(run, engine)
        with self._admission.place([] if skip else [engine]):
            asked = talk_round(view, request.text, engine, skip, self._council)
            change = await self._pipeline.ask(run, asked)
        told: list[TalkEvent] = []

        def plan(latest: Run) -> Change:
            now = _talking.talk_view(latest.state, speech)
            if (now.options, now.speaker.turn) != (view.options, view.speaker.turn):
                raise Refusal(f"the story moved on while {request.target} answered; say it again")
            told[:] = [one for one in advanced(latest, change)[1] if isinstance(one, TalkEvent)]
            return change

        def answer(after: Run) -> TalkAnswer:
            said = {name: value for name, value in told[0] if name in TalkAnswer.model_fields}
            standing = after.view().talk
            left = standing.left if standing else 0
            return TalkAnswer(**said, heard_by=quote.heard_by, left=left, move=quote.move)

        return (await self._pipeline.submit(run, plan, answer, once)).answer
