"""Answers a job for the Patron's seat: one call, whose text the orchestrator reads."""

from ttw_creature_worker.market import with_a_margin
from ttwcore.contracts.autopilot import PatronJob, PatronReply
from ttwcore.contracts.chat import INSTINCT, Outcome
from ttwcore.engines import _patron
from ttwcore.engines.client import Model


class PatronWork:
    def __init__(self, engine: str, model: Model | None) -> None:
        self._engine, self._model = engine, model

    async def answer(self, job: PatronJob) -> PatronReply:
        if self._model is None:
            rows = _patron.traces(job.turn, self._engine, INSTINCT)
            return PatronReply(trace=rows.row(Outcome.FALLBACK, reason="its worker has no model"))
        rows = _patron.traces(job.turn, self._engine, self._model.name)
        deadline = with_a_margin(job.deadline)
        trace = await _patron.ask(job.question, rows, self._model, deadline, job.allowance)
        return PatronReply(trace=trace)
