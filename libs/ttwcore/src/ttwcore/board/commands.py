"""The board's inputs, as a run's log holds them."""

from operator import not_
from typing import Annotated, Literal

from pydantic import Field

from ttwcore.contracts.base import Contract, TextRef
from ttwcore.contracts.board import (
    AccessChange,
    Answer,
    Assignment,
    CheckReport,
    Dispute,
    Id,
    Redecision,
    Redo,
    Retry,
)
from ttwcore.contracts.board_jobs import Failure, Selection, Stored, Work


class Assign(Assignment):
    do: Literal["assign"] = "assign"
    completes_again: bool = Field(default=False, exclude_if=not_)
    """Work on a disputed node adds no depth. In older logs it did."""


class RetryWork(Retry):
    do: Literal["retry"] = "retry"


class ReportCheck(CheckReport):
    do: Literal["check"] = "check"


class Release(Contract):
    do: Literal["release"] = "release"
    unit: Id


class AnswerPause(Answer):
    do: Literal["answer"] = "answer"
    pause: str


class DecideAgain(Redecision):
    do: Literal["decide"] = "decide"


class DisputeNode(Dispute):
    do: Literal["dispute"] = "dispute"


class RedoWork(Redo):
    do: Literal["redo"] = "redo"


class EditOutput(Contract):
    do: Literal["edit"] = "edit"
    node: Id
    written: Stored
    text: TextRef
    files: dict[str, TextRef] = Field(default_factory=dict, exclude_if=not_)
    """All of them, if the node builds several."""


class ChangeAccess(AccessChange):
    do: Literal["grant", "revoke"]


class Deliver(Contract):
    """A unit's or the curator's result, for the job that held `ticket`."""

    do: Literal["deliver"] = "deliver"
    node: str
    ticket: int
    result: Work | Selection | Failure = Field(discriminator="kind")


Command = Annotated[
    Assign
    | Release
    | AnswerPause
    | DecideAgain
    | DisputeNode
    | RedoWork
    | RetryWork
    | ReportCheck
    | EditOutput
    | ChangeAccess
    | Deliver,
    Field(discriminator="do"),
]
