"""A turn's narration. The ticker stands in where the narrator gives none."""

from ttw_orchestrator.errors import NoSuchRun
from ttw_orchestrator.jobs.owed import NarrationTask
from ttw_orchestrator.storage.logs import Logs
from ttw_orchestrator.storage.records import Change, Run
from ttwcore.contracts.base import text_ref
from ttwcore.contracts.jobs import Job, NarrationJob, NarrationReply
from ttwcore.mesh import subjects
from ttwcore.mesh.subjects import Queue
from ttwcore.wording.ticker import by_ticker

NO_REPLY = "the narrator did not answer before the deadline"


class NarrationHandler:
    reply_type = NarrationReply

    def __init__(self, logs: Logs) -> None:
        self._logs = logs

    async def request(self, run: Run, task: NarrationTask, job: Job) -> tuple[Queue, Job]:
        # The job does not hold its scene, so its id must.
        scenes = await self._logs.scenes(run, task.turn, task.turn)
        told = text_ref("".join(scene.model_dump_json() for scene in scenes))[:16]
        return subjects.NARRATOR, NarrationJob(
            **vars(job) | {"id": f"{job.id}:{told}"}, turn=task.turn
        )

    async def result(self, run: Run, task: NarrationTask, reply: NarrationReply | None) -> Change:
        if reply and reply.narration and reply.narration.turn == task.turn:
            return Change(narration=[reply.narration], traces=[reply.trace] if reply.trace else [])
        if not (scenes := await self._logs.scenes(run, task.turn, task.turn)):
            raise NoSuchRun
        return Change(narration=[by_ticker(scenes[0], task.skip or NO_REPLY)])
