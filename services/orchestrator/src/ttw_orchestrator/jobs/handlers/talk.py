"""A creature's answer to the Patron. Instinct stands in where its worker gives none."""

from ttw_orchestrator.jobs.handlers.market import NO_REPLY
from ttw_orchestrator.jobs.owed import TalkTask
from ttw_orchestrator.storage.records import Change, Run
from ttwcore.contracts.jobs import Job
from ttwcore.contracts.talk_jobs import TalkJob, TalkReply
from ttwcore.engines import _talk
from ttwcore.engines.council import Council
from ttwcore.mesh import subjects
from ttwcore.mesh.subjects import Queue
from ttwcore.run.inputs import Speak

ILLEGAL = "the response was not among the legal ones"


class TalkHandler:
    reply_type = TalkReply

    def __init__(self, council: Council) -> None:
        self._council = council

    async def request(self, run: Run, task: TalkTask, job: Job) -> tuple[Queue, Job]:
        chooses = task.engine == self._council.seat(task.view.speaker.name, run.header.cast)
        asked = TalkJob(**vars(job), view=task.view, text=task.text, chooses=chooses)
        return subjects.talk(task.engine), asked

    async def result(self, run: Run, task: TalkTask, reply: TalkReply | None) -> Change:
        if reply is None or reply.rejoinder.response not in task.view.options:
            model, reason = self._council.engine(task.engine).model, task.skip or NO_REPLY
            reason = ILLEGAL if reply else reason
            reply = _talk.by_instinct(task.view, task.text, task.engine, model, reason)
        spoken = Speak(speech=task.view.speech, text=task.text, rejoinder=reply.rejoinder)
        return Change(inputs=[spoken], traces=reply.traces)
