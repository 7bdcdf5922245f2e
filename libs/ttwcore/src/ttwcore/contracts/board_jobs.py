"""What the orchestrator asks of units and of the curator. Texts travel by hash."""

from operator import not_
from typing import Literal

from pydantic import Field, TypeAdapter

from ttwcore.contracts.base import Contract, TextRef
from ttwcore.contracts.board import Passage, Phase, Verdict, Via
from ttwcore.contracts.chat import Trace
from ttwcore.contracts.jobs import Job

VERDICTS = TypeAdapter(list[Verdict])
TRACES = TypeAdapter(list[Trace])


class Stored(Contract):
    """A list of passages, stored as one JSON text."""

    ref: TextRef
    count: int


class Packet(Contract):
    """Passages that travel together.

    A `stored` packet names them by hash, and a `note` is one short passage. `sources` and `sealed`
    stand for what the graph lists under `origin`, and are spread out before they cross a wire.
    """

    origin: str
    kind: Literal["stored", "note", "sources", "sealed"]
    count: int = 1
    ref: TextRef | None = None
    note: Passage | None = None
    path: str = Field(default="", exclude_if=not_, description="The file that all of it is from.")
    secrets: tuple[str, ...] = Field(default=(), description="Sealed passages in it or behind it.")


class Candidate(Contract):
    """An option of a define node, with the other names that it goes by."""

    name: str
    aliases: tuple[str, ...] = ()


class UpstreamChoice(Contract):
    """What an earlier define node chose and rejected."""

    chosen: Candidate
    rejected: tuple[Candidate, ...]


Decided = UpstreamChoice
"""Its name in release 0.1."""


class Handout(Contract):
    via: Via
    packets: tuple[Packet, ...]


class WorkBrief(Contract):
    """All that a unit may know for one task. Every handout is on its trail."""

    node: str
    phase: Phase
    task: str
    unit: str
    title: str
    profile: str
    turn: int
    seed: int
    handouts: tuple[Handout, ...]
    options: tuple[Candidate, ...] = ()
    artifact: str | None = None
    artifacts: tuple[str, ...] = Field(default=(), exclude_if=not_, description="If several.")
    deepen: bool = False
    passes_on_to: tuple[str, ...] = Field(default=(), description="Tasks that it curates for.")
    brief_reply: bool = Field(default=False, description="A turn of the wood waits for it.")

    @property
    def paths(self) -> tuple[str, ...]:
        return self.artifacts or ((self.artifact,) if self.artifact else ())


class CurationBrief(Contract):
    target: str
    origin: str
    task: str
    turn: int
    packets: tuple[Packet, ...]
    decisions: tuple[UpstreamChoice, ...]
    budget: int | None = None
    widen: int = Field(default=1, description="Multiplies the budget, to deepen a synth node.")
    ask_model: bool = False


class BoardJob(Job):
    """The brief is a stored text too, so a job's size does not depend on the board's."""

    brief: TextRef


class Work(Contract):
    """What a unit made."""

    kind: Literal["work"] = "work"
    written: Stored
    picked: Stored | None = None
    artifact: TextRef | None = None
    files: dict[str, TextRef] = Field(
        default_factory=dict, exclude_if=not_, description="By path, if there are several."
    )
    advice: str | None = None
    advice_reason: str | None = None
    instinct: bool = False
    notes: tuple[str, ...] = ()


class Selection(Contract):
    """What the curator kept. `report` holds a verdict for every passage."""

    kind: Literal["selection"] = "selection"
    kept: Stored
    report: TextRef
    dropped: int
    tokens: int
    source_tokens: int
    notes: tuple[str, ...] = ()


class Failure(Contract):
    kind: Literal["failure"] = "failure"
    reason: str


class BoardReply(Contract):
    result: Work | Selection | Failure = Field(discriminator="kind")
    traces: TextRef | None = None
