"""Answers a talk job: one creature's response to the Patron, and its words."""

from ttw_creature_worker.market import with_a_margin
from ttwcore.contracts.talk_jobs import TalkJob, TalkReply
from ttwcore.engines import _talk
from ttwcore.engines.client import Model


class TalkWork:
    def __init__(self, engine: str, model: Model | None) -> None:
        self._engine, self._model = engine, model

    async def answer(self, job: TalkJob) -> TalkReply:
        if self._model is None:
            return _talk.by_instinct(job.view, job.text, self._engine)
        deadline = with_a_margin(job.deadline)
        talk = _talk.Conversation(job.view, self._engine, self._model, deadline, job.allowance)
        return await talk.answer(job.text, chooses=job.chooses)
