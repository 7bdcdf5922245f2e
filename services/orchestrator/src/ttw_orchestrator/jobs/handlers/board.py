"""A board's jobs, for units and for the curator. Briefs and traces travel as stored texts."""

from ttw_orchestrator.jobs.handlers.base import TextsLost
from ttw_orchestrator.jobs.owed import CurationTask, WorkTask
from ttw_orchestrator.storage.in_turn import in_turn
from ttw_orchestrator.storage.records import Change, Run
from ttw_orchestrator.storage.repository import RunRepository
from ttwcore.board.commands import Deliver
from ttwcore.board.owed import brief
from ttwcore.contracts.board_jobs import TRACES, BoardJob, BoardReply, Failure
from ttwcore.contracts.jobs import Job
from ttwcore.mesh import subjects
from ttwcore.mesh.subjects import Queue
from ttwcore.run.inputs import OnBoard
from ttwcore.run.state import board_of

BoardTask = WorkTask | CurationTask


class BoardHandler:
    reply_type = BoardReply

    def __init__(self, runs: RunRepository) -> None:
        self._runs = runs

    async def request(self, run: Run, task: BoardTask, job: Job) -> tuple[Queue, Job]:
        [ref] = await self._runs.store_texts(run, [await in_turn(run, _brief, run, task)])
        queue = subjects.work(task.engine) if isinstance(task, WorkTask) else subjects.CURATION
        return queue, BoardJob(**vars(job), brief=ref)

    async def result(self, run: Run, task: BoardTask, reply: BoardReply | None) -> Change:
        reply = reply or BoardReply(result=Failure(reason=task.skip or _unanswered(task)))
        stored = await self._runs.texts(run.id, filter(None, [reply.traces]))
        if reply.traces and not stored:
            lost = BoardReply(result=Failure(reason="the work's texts were lost from the store"))
            raise TextsLost(await self.result(run, task, lost))
        delivery = Deliver(node=task.owed.node, ticket=task.owed.ticket, result=reply.result)
        return Change(
            inputs=[OnBoard(command=delivery)],
            traces=[trace for rows in stored.values() for trace in TRACES.validate_json(rows)],
        )


def _brief(run: Run, task: BoardTask) -> str:
    content = brief(board_of(run.state.setup, run.state.snapshot), task.owed, run.header.seed)
    if isinstance(task, CurationTask) and not task.may_ask_model:
        content = content.model_copy(update={"ask_model": False})
    return content.model_dump_json()


def _unanswered(task: BoardTask) -> str:
    if isinstance(task, WorkTask):
        return f"no worker of the engine {task.engine} answered before the deadline"
    return "the curator did not answer before the deadline"
