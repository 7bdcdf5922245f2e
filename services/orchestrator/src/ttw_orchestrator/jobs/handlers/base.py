"""What the pipeline needs to know about a type of task."""

from typing import Protocol, TypeVar

from pydantic import BaseModel

from ttw_orchestrator.jobs.owed import JobTask
from ttw_orchestrator.storage.records import Change, Run
from ttwcore.contracts.jobs import Job
from ttwcore.mesh.subjects import Queue

T = TypeVar("T", bound=JobTask, contravariant=True)
R = TypeVar("R", bound=BaseModel)


class TextsLost(Exception):
    """The store went back to a time before the worker stored what its reply names."""

    def __init__(self, failure: Change) -> None:
        self.failure = failure


class JobHandler(Protocol[T, R]):
    reply_type: type[R]

    async def request(self, run: Run, task: T, job: Job) -> tuple[Queue, Job]:
        """Where to send the task, and its message: `job` with what a worker needs added."""

    async def result(self, run: Run, task: T, reply: R | None) -> Change:
        """What to record. There is no reply if the task was skipped or its deadline passed."""
