"""A model's turn in the Patron's seat. Its result is a trace whose text is still to be read."""

from ttw_orchestrator.jobs.handlers.market import NO_REPLY
from ttw_orchestrator.jobs.owed import PatronTask
from ttw_orchestrator.storage.records import Change, Run
from ttwcore.contracts.autopilot import PatronJob, PatronReply
from ttwcore.contracts.chat import Outcome
from ttwcore.contracts.jobs import Job
from ttwcore.engines import _patron
from ttwcore.engines.council import Council
from ttwcore.mesh import subjects
from ttwcore.mesh.subjects import Queue


class PatronHandler:
    reply_type = PatronReply

    def __init__(self, council: Council) -> None:
        self._council = council

    async def request(self, run: Run, task: PatronTask, job: Job) -> tuple[Queue, Job]:
        turn = run.state.snapshot.turn + 1
        asked = PatronJob(**vars(job), turn=turn, question=task.question)
        return subjects.patron(task.engine), asked

    async def result(self, run: Run, task: PatronTask, reply: PatronReply | None) -> Change:
        if reply:
            return Change(traces=[reply.trace])
        model = self._council.engine(task.engine).model
        rows = _patron.traces(run.state.snapshot.turn + 1, task.engine, model)
        return Change(traces=[rows.row(Outcome.FALLBACK, reason=NO_REPLY)])
