"""Sends a board's jobs to units and to the curator, and collects their results.

A job's id follows from its ticket, so after a crash any replica finds a reply that is stored.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from ttw_orchestrator.jobs.admission import BUDGET_SPENT, budget_spent
from ttw_orchestrator.jobs.dispatcher import Dispatcher
from ttw_orchestrator.storage.records import Change, Run
from ttw_orchestrator.storage.store import Store
from ttwcore.board.commands import Deliver
from ttwcore.board.owed import Owed, brief
from ttwcore.contracts.board_jobs import TRACES, BoardJob, BoardReply, Failure
from ttwcore.contracts.chat import INSTINCT, Trace
from ttwcore.engines.council import Council
from ttwcore.mesh import subjects
from ttwcore.run.inputs import OnBoard
from ttwcore.run.state import board_of


@dataclass
class Haul:
    """Results in node order, with the traces of the calls behind them."""

    results: list[Deliver] = field(default_factory=list)
    traces: list[Trace] = field(default_factory=list)

    def change(self) -> Change:
        return Change(inputs=[OnBoard(command=one) for one in self.results], traces=self.traces)


class Haulage:
    def __init__(self, council: Council, store: Store, dispatcher: Dispatcher) -> None:
        self._council, self._store, self._dispatcher = council, store, dispatcher

    async def fetch(
        self, run: Run, jobs: Sequence[Owed], deadline: float, *, resumed: bool = True
    ) -> Haul:
        haul = Haul()
        replies = await asyncio.gather(*(self._ask(run, job, deadline, resumed) for job in jobs))
        for job, reply in zip(jobs, replies, strict=True):
            haul.results.append(Deliver(node=job.node, ticket=job.ticket, result=reply.result))
            for rows in (await self._store.texts(run.id, filter(None, [reply.traces]))).values():
                haul.traces += TRACES.validate_json(rows)
        return haul

    async def _ask(self, run: Run, job: Owed, deadline: float, resumed: bool) -> BoardReply:
        told = brief(board_of(run.state.setup, run.state.snapshot), job, run.header.seed)
        spent = budget_spent(self._council, run)
        queue, silent = subjects.CURATION, "the curator did not answer"
        if job.unit:
            engine = self._council.seat(job.unit, run.header.cast)
            if run.opening and engine in run.opening.stand_ins:
                engine = INSTINCT
            if spent and not self._council.engine(engine).is_instinct:
                return BoardReply(result=Failure(reason=BUDGET_SPENT))
            queue, silent = subjects.work(engine), f"no worker of the engine {engine} answered"
        elif spent:
            told = told.model_copy(update={"ask_model": False})
        [ref] = await self._store.store_texts(run, [told.model_dump_json()])
        name = f"{run.life}:{job.node}:{job.ticket}"
        sent = BoardJob(id=name, run=run.id, deadline=deadline, brief=ref)
        reply = await self._dispatcher.ask(queue, sent, BoardReply, resumed=resumed)
        return reply or BoardReply(result=Failure(reason=f"{silent} before the deadline"))
