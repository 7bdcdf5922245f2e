"""The board as the API shows it (`BoardView`), and the bodies of the board's routes.

    GET    /v1/runs/{id}/board[?texts=false][&node=ID]    BoardView
    POST   /v1/runs/{id}/board/assignments                Assignment
    DELETE /v1/runs/{id}/board/assignments/{unit}         releases the unit
    POST   /v1/runs/{id}/board/pauses/{pause}             Answer
    POST   /v1/runs/{id}/board/decisions                  Redecision
    POST   /v1/runs/{id}/board/redos                      Redo
    POST   /v1/runs/{id}/board/retries                    Retry
    POST   /v1/runs/{id}/board/edits                      Edit
    POST   /v1/runs/{id}/board/checks                     CheckReport
    POST   /v1/runs/{id}/board/revisions, .../plan        api.Revision
    POST   /v1/runs/{id}/board/hosting                    HostingChange
    POST   /v1/runs/{id}/board/grants, .../revocations    AccessChange
    POST   /v1/runs/{id}/disputes                         Dispute

Each change answers with the light view (`texts=false`), in which fields marked "Text" are empty.
"""

from enum import StrEnum
from operator import not_
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from ttwcore.contracts.base import Contract, Name
from ttwcore.contracts.names import folded

Id = Annotated[Name, BeforeValidator(folded)]
Option = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=120)]
Remark = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
Audience = Literal["patron", "public"]
Form = Literal["prose", "line", "item", "head", "row", "code", "more"]
"""`head` is a table's header, and `more` continues a passage that was too long to stay whole."""
Why = Literal["relevant", "chosen", "model", "rejected_option", "off_task", "over_budget", "repeat"]

SEALED = "[sealed]"
"""Stands in for a text that this audience may not read."""


class Phase(StrEnum):
    RESEARCH = "research"
    DEFINE = "define"
    SYNTH = "synth"
    DESIGN = "design"
    BUILD = "build"


class Status(StrEnum):
    LOCKED = "locked"
    OPEN = "open"
    IN_PROGRESS = "in_progress"
    COMPLETED = "completed"
    DEEPENED = "deepened"


class Stage(StrEnum):
    """What a hex in progress waits for."""

    CURATING = "curating"
    PAUSED = "paused"
    WORKING = "working"
    DECIDING = "deciding"


class Method(StrEnum):
    FULL = "full"
    SELF_CURATED = "self_curated"
    CURATED = "curated"


class Choice(StrEnum):
    """The answers to a context pause."""

    PROCEED = "proceed_with_default"
    PULL_FULL = "pull_full_research"
    VIEW_SUMMARY = "view_research_summary"
    SKIP = "skip"


class Via(StrEnum):
    """How a text came onto a trail."""

    SOURCE = "source"
    FULL = "full"
    SELF_CURATED = "self_curated"
    CURATED = "curated"
    PULLED = "pulled"
    DECISION = "decision"
    DRAFT = "draft"
    FEEDBACK = "feedback"


class Passage(Contract):
    """A paragraph, list item, table row or code block, word for word."""

    id: str = Field(description="Its source and its number there, such as `notes-md#3`.")
    source: str = Field(description="A key of `sources`, or of `nodes` when `written` is set.")
    written: bool = Field(default=False, description="Made on a hex, not read from a source.")
    path: str = Field(
        default="", exclude_if=not_, description="In a workshop, the file that it came from."
    )
    page: int = Field(
        default=0, exclude_if=not_, description="In a PDF or Word file. `line` then counts from it."
    )
    line: int = 0
    headings: tuple[str, ...] = ()
    form: Form = "prose"
    text: str


class Reward(Contract):
    """What a hex of the wood pays."""

    kind: Literal["foresight", "discount", "cooling"]
    amount: int = Field(ge=0, description="Legends shown, percent off moves, or heat shed.")
    full_amount: int = Field(ge=0, description="The amount when the full research was pulled.")


class EdgeView(Contract):
    origin: str
    method: Method
    allow_full: bool


class ArtifactView(Contract):
    path: str
    ref: str | None = Field(description="The content's hash, once the node is built.")
    content: str | None = Field(description="Text.")


class NodeView(Contract):
    title: str
    task: str
    phase: Phase
    at: tuple[int, int] = Field(description="Axial hex coordinates.")
    requires: list[str]
    requires_deepened: list[str] = Field(description="Those of `requires` that must be deepened.")
    context: list[EdgeView]
    sources: list[str]
    options: list[str]
    status: Status
    missing: list[str] = Field(description="Unmet prerequisites, and in the wood `chapter N`.")
    unit: str | None
    stage: Stage | None
    revision: int = Field(description="Rises whenever anything happens on the hex.")
    depth: int = Field(description="0 until completed, 2 or more once deepened.")
    page: Literal["seed", "active", "disputed"]
    dispute: str | None
    failure: str | None = Field(description="Why the last attempt ended without a result.")
    worked_by: str | None
    instinct: bool = Field(description="The output is extracts, picked by rule and by no model.")
    edited: bool
    pulled_full: bool
    notes: list[str] = Field(description="What was cut, withheld or read in pieces.")
    artifact: ArtifactView | None = Field(description="The first of `artifacts`.")
    chapter: int | None
    cost: int
    reward: Reward | None
    reward_paid: int
    done: bool = Field(default=False, description="Finished, and neither disputed nor stale.")
    stale: str | None = Field(default=None, description="Why its result is out of date.")
    rests_on: list[str] = Field(default_factory=list, description="Disputed nodes upstream.")
    artifacts: list[ArtifactView] = Field(default_factory=list)
    check: str | None = Field(default=None, description="Only `ttw board run` runs it.")
    check_passed: bool | None = Field(default=None, description="Null: not run on these files.")
    decided_ahead: str | None = Field(default=None, description="Answers its coming decision.")
    failed_unit: str | None = Field(default=None, description="Whom a retry would send.")
    named_unit: str | None = Field(default=None, description="The board file's `unit`.")


class Reading(Contract):
    """One thing that a unit was handed, on `node`."""

    node: str
    turn: int
    via: Via
    origin: str = Field(description="The node that it came from.")
    passages: int
    incriminating: bool


class TrailItem(Passage):
    """One passage that a unit has read, on `node`."""

    node: str
    turn: int
    via: Via
    origin: str
    incriminating: bool
    sealed: bool = Field(description="The text is withheld from this audience.")


class UnitView(Contract):
    title: str
    profile: str
    engine: str | None
    node: str | None = Field(description="The hex on which it stands.")
    worked: list[str] = Field(description="The nodes whose present output it made.")
    context_access: list[str] = Field(description="Keys such as `hex_1/curated`, `hex_1/full`.")
    revoked: list[str]
    readings: list[Reading]
    trail: list[TrailItem] = Field(description="Text.")


class PauseOutcome(Contract):
    """What one answer to a pause of the wood pays and costs, as the story stands."""

    cost: int = Field(default=0, description="Pebbles in escrow that the finished work uses up.")
    refund: int = Field(default=0, description="Pebbles that come back.")
    reward_kind: Literal["foresight", "discount", "cooling"] | None = None
    reward: int = Field(default=0, description="Less what the hex has paid before.")
    heat: int = Field(default=0, description="Gained at once.")
    sealed: int = Field(default=0, description="Sealed passages that are new to the unit's trail.")


class PauseView(Contract):
    id: str
    node: str
    unit: str
    kind: Literal["context", "decision"]
    message: str
    options: list[str]
    default: str
    advice: str | None = Field(description="The option that the unit advises.")
    advice_reason: str | None
    summary: str | None = Field(description="Set after `view_research_summary`.")
    outcomes: dict[str, PauseOutcome] = Field(
        default_factory=dict, description="By option. Only in the wood, and for the Patron."
    )


class OutputView(Contract):
    full: str = Field(description="Text. Markdown: the sources' passages, then the findings.")
    curated: str = Field(description="Text. The subset that the node itself passes on.")
    findings: str = Field(description="Text. Only what was written on this hex.")
    output_locale: str = Field(description="The node's wiki page.")
    passages: int
    sealed: int = Field(description="Passages that are left out for this audience.")


class Verdict(Contract):
    """What the curator did with one passage, and why."""

    passage: str
    source: str
    excerpt: str
    kept: bool
    why: Why
    reason: str


class CurationView(Contract):
    state: Literal["pending", "ready", "failed"]
    kept: int
    dropped: int
    sealed: int = Field(description="Passages that the curator was never shown.")
    tokens: int
    source_tokens: int
    verdicts: list[Verdict] = Field(description="Text.")


class DecisionView(Contract):
    node: str
    choice: str
    rejected: list[str]
    advice: str | None
    written_in: bool


class SourceView(Contract):
    name: str
    ref: str = Field(description="A hash of its passages.")
    size: int = Field(description="Bytes.")
    count: int = Field(description="Passages.")
    nodes: list[str] = Field(description="The research nodes that read it.")
    passages: list[Passage] = Field(description="Text.")


class BoardView(Contract):
    name: str
    texts: bool
    nodes: dict[str, NodeView] = Field(description="Each after its prerequisites.")
    units: dict[str, UnitView]
    pauses: list[PauseView]
    node_output: dict[str, OutputView]
    routed_context: dict[str, dict[str, str]] = Field(
        description="Text. By target, then by source: what a unit gets there by default."
    )
    curation: dict[str, dict[str, CurationView]] = Field(description="By target, then by source.")
    decisions: list[DecisionView]
    sources: dict[str, SourceView] = Field(description="By an id that is safe in a path.")
    grantable: list[str] = Field(description="The access keys that the board file allows.")


class RevisionPlan(Contract):
    """What an edited board or source does to a run."""

    changed: bool = Field(description="False if the run has this board and these sources already.")
    kept: list[str] = Field(description="Finished nodes that stay finished.")
    stale: dict[str, str] = Field(description="Nodes to be worked again, each with the reason.")
    added: list[str]
    removed: list[str]
    stopped: list[str] = Field(description="Nodes whose work in progress is given up.")


class Sending(Contract):
    """How a unit is to go about its work."""

    instinct: bool = Field(default=False, exclude_if=not_, description="With no model.")
    proceed: bool = Field(default=False, exclude_if=not_, description="With no context pause.")


class Assignment(Sending):
    unit: Id
    node: Id


class Answer(Contract):
    choice: Option
    write_in: bool = Field(default=False, description="Decides on an option that is not listed.")
    unless_near: bool = Field(
        default=False, exclude_if=not_, description="Refuses a write-in that looks like a slip."
    )


class Redecision(Answer):
    node: Id


class Dispute(Contract):
    node: Id
    reason: Remark


class Redo(Sending):
    node: Id
    feedback: Remark
    unit: Id | None = Field(default=None, description="By default, the unit that did the work.")


class Retry(Sending):
    node: Id
    unit: Id | None = Field(default=None, description="By default, the unit that failed.")


class CheckReport(Contract):
    """The outcome of a node's `check`, from whoever ran it."""

    node: Id
    revision: int = Field(description="The node's, when its files were read.")
    failure: Remark | None = Field(default=None, description="Null if the check passed.")


class HostingChange(Contract):
    """A field that is left out stays as it is."""

    mirror: Literal[True] | None = Field(default=None, description="Mirrors the run from now on.")
    guest: Name | None = Field(
        default=None,
        description="For the operator. An engine outside the council, whose worker does the "
        "units' work. Null gives the work to the council, as it now seats the units.",
    )


class Edit(Contract):
    node: Id
    text: str = Field(min_length=1, max_length=1_000_000, description="The findings, or the file.")
    path: str | None = Field(
        default=None, max_length=200, exclude_if=not_, description="Which of several files."
    )


class AccessChange(Contract):
    unit: Id
    key: str = Field(max_length=80, description="Such as `hex_1/full`.")
