"""A board's state. It is sparse: a hex or unit that nothing has happened to has no entry."""

from collections.abc import Sequence
from operator import not_
from typing import Literal

from pydantic import Field

from ttwcore.contracts.base import Record
from ttwcore.contracts.board import Stage, Via
from ttwcore.contracts.board_jobs import Handout, Packet, Selection, Work


class Route(Record):
    """The curator's part of one edge."""

    state: Literal["pending", "ready", "failed"] = "pending"
    ticket: int
    selection: Selection | None = None


class Attempt(Record):
    """A unit's stay on a hex."""

    unit: str
    stage: Stage = Stage.CURATING
    ticket: int = 0
    """Names the present pause or job. An answer or a result for another ticket is stale."""
    redo: bool = False
    feedback: str | None = None
    dispute: str | None = None
    """The one that this stay answers. A dispute that is raised once work has begun outlasts it."""
    summary_shown: bool = False
    pulled_full: bool = False
    handouts: list[Handout] = Field(default_factory=list)
    notes: list[str] = Field(default_factory=list)
    advice: Work | None = None
    instinct: bool = Field(default=False, exclude_if=not_)
    proceed: bool = Field(default=False, exclude_if=not_)

    @property
    def replaces(self) -> bool:
        """Whether its result overturns the node's output, where deepening would add to it."""
        return self.redo or self.dispute is not None


class FailedAttempt(Record):
    """What a retry repeats."""

    unit: str
    redo: bool = False
    feedback: str | None = None


class CheckOutcome(Record):
    command: str
    failure: str | None = None


class Output(Record):
    unit: str
    written: list[Packet]
    picked: Packet | None = None
    artifact: str | None = None
    instinct: bool = False
    edited: bool = False
    pulled_full: bool = False
    notes: list[str] = Field(default_factory=list)
    files: dict[str, str] = Field(default_factory=dict, exclude_if=not_)
    """By path, where `artifact` alone would not say it all."""
    check: CheckOutcome | None = Field(default=None, exclude_if=not_)

    def built(self, paths: Sequence[str]) -> dict[str, str]:
        """The hash of each of a node's files that there is."""
        refs = self.files or ({paths[0]: self.artifact} if paths and self.artifact else {})
        return {path: refs[path] for path in paths if path in refs}


class ChosenOption(Record):
    choice: str
    advice: str | None = None


class Hex(Record):
    revision: int = 0
    depth: int = 0
    attempt: Attempt | None = None
    output: Output | None = None
    routes: dict[str, Route] = Field(default_factory=dict)
    dispute: str | None = None
    failure: str | None = None
    reward_paid: int = 0
    stale: str | None = Field(default=None, exclude_if=not_)
    """Why a revision outdated the output. It stays to be read, and the depth is 0."""
    decided_ahead: str | None = Field(default=None, exclude_if=not_)
    failed: FailedAttempt | None = Field(default=None, exclude_if=not_)
    """Outside the digest, since runs failed before it was kept."""

    @property
    def failed_its_check(self) -> bool:
        """Whether that is what it is disputed for."""
        check = self.output.check if self.output else None
        return self.dispute is not None and check is not None and check.failure == self.dispute

    def changeable(self) -> "Hex":
        """A copy whose attempt and output are its own. Routes and lists are only ever replaced."""
        own = {
            "attempt": self.attempt and self.attempt.model_copy(),
            "output": self.output and self.output.model_copy(),
            "routes": dict(self.routes),
        }
        return self.model_copy(update=own)

    def next_ticket(self) -> int:
        self.revision += 1
        return self.revision


class TrailEntry(Record):
    node: str
    turn: int
    via: Via
    packet: Packet


class UnitState(Record):
    node: str | None = None
    context_access: list[str] = Field(default_factory=list)
    revoked: list[str] = Field(default_factory=list)
    trail: list[TrailEntry] = Field(default_factory=list)

    @property
    def secrets(self) -> set[str]:
        """The sealed passages that this unit knows of."""
        return {key for entry in self.trail for key in entry.packet.secrets}


class BoardState(Record):
    chapter: int = 1
    hexes: dict[str, Hex] = Field(default_factory=dict)
    units: dict[str, UnitState] = Field(default_factory=dict)
    decisions: dict[str, ChosenOption] = Field(default_factory=dict)
    exposed: list[str] = Field(default_factory=list)
    """The sealed passages that testimony has made public."""
    retired: dict[str, int] = Field(default_factory=dict, exclude_if=not_)
    """The last revision of each removed node, so that one which returns repeats no job's id."""


Decision = ChosenOption
"""Its name in the first release."""
