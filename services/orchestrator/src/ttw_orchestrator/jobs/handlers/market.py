"""Creatures' decisions: one job for each engine, and instinct for the gaps."""

from ttw_orchestrator.jobs.owed import MarketTask
from ttw_orchestrator.storage.records import Change, Run
from ttwcore.contracts.creature import MarketJob, MarketReply
from ttwcore.contracts.jobs import Job
from ttwcore.engines import mind
from ttwcore.engines.council import Council
from ttwcore.mesh import subjects
from ttwcore.mesh.subjects import Queue

NO_REPLY = "no worker answered before the deadline"


class MarketHandler:
    reply_type = MarketReply

    def __init__(self, council: Council) -> None:
        self._council = council

    async def request(self, run: Run, task: MarketTask, job: Job) -> tuple[Queue, Job]:
        return subjects.market(task.engine), MarketJob(**vars(job), views=task.views)

    async def result(self, run: Run, task: MarketTask, reply: MarketReply | None) -> Change:
        answered = {trace.actor: trace for trace in reply.traces} if reply else {}
        model, reason = self._council.engine(task.engine).model, task.skip or NO_REPLY
        return Change(
            decisions={
                view.name: answered.get(view.name)
                or mind.fallback(view, task.engine, model, reason)
                for view in task.views
            }
        )
