"""What services say to each other over NATS."""

from enum import StrEnum
from typing import Any

from pydantic import Field

from ttwcore.contracts.base import Contract
from ttwcore.contracts.chat import Trace
from ttwcore.contracts.narration import Narration


class Job(Contract):
    """A piece of work with one reply. The id has no dots, and is the same on every attempt."""

    id: str
    run: str
    deadline: float
    """Seconds since the epoch. Past it, nobody waits for the reply."""
    allowance: int | None = None
    """The share of the run's token budget that each actor in this job may spend on thinking."""


class NarrationJob(Job):
    """Asks for the words of one closed turn. The narrator reads its scene from the API."""

    turn: int


class NarrationReply(Contract):
    narration: Narration | None = None
    """None if the run is gone."""
    trace: Trace | None = None


BUDGET_SPENT = "the run's token budget is spent"
MOVED_ON = "the story had moved on"
"""Two reasons for which no model is called, given by the orchestrator and the narrator alike."""
BENCHED = "the narrator's model has lately been less truthful than the ticker"


class Notice(Contract):
    """A run has changed. Followers read what changed from the API."""

    run: str
    life: str = ""
    """Differs between a run and a deleted one that had its id."""
    version: int
    turn: int
    scenario: str
    deleted: bool = False


class EngineState(StrEnum):
    READY = "ready"
    ASLEEP = "asleep"
    WAKING = "waking"
    DOWN = "down"


class WorkerStatus(Contract):
    """A worker's heartbeat."""

    engine: str
    worker: str
    state: EngineState
    reason: str | None = None
    slots: int = 1
    job_s: float = 0
    """How long its market jobs have lately taken."""
    work_s: float = 0
    """The same of its board jobs."""
    leaving: bool = False
    answered: int = 0
    """How many of its calls have had a completion."""
    last_fault: str | None = None
    learned: dict[str, Any] = Field(default_factory=dict)
