"""The bodies of the HTTP API's requests and answers, which the server and the client share.

The views of a run are in `patron` and `board`, and the board's requests are in `board` too.
"""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, StrictBool

from ttwcore.contracts.base import Contract
from ttwcore.contracts.board import Id
from ttwcore.contracts.board_file import NewBoard
from ttwcore.contracts.jobs import EngineState
from ttwcore.contracts.names import folded
from ttwcore.contracts.patron import Foresight, QueuedMove

MAX_TURNS = 10_000
# What JSON carries exactly, in every language.
MAX_SEED = 2**53


class Earlier(Contract):
    """An earlier run, with the token that opens it."""

    id: str = Field(max_length=64)
    token: str = Field(max_length=255)


def _name_or_content(given: object) -> object:
    if given is None or isinstance(given, str | dict):
        return folded(given)
    raise ValueError("should be a scenario's name, or a scenario file's content")


class NewRun(Contract):
    seed: int | None = Field(default=None, strict=True, ge=-MAX_SEED, le=MAX_SEED)
    scenario: Annotated[str | dict[str, Any] | None, BeforeValidator(_name_or_content)] = Field(
        default=None,
        description="A name, or a scenario file as JSON. Unset: `workshop` with a board, and "
        "else the server's default, which is usually `wood`.",
    )
    difficulty: Id | None = Field(
        default=None, description="In `wood`: `easy`, `normal` or `hard`. Unset: `normal`."
    )
    daily: StrictBool = Field(default=False, description="Today's date, in UTC, gives the seed.")
    agendas: dict[Id, Id] = Field(
        default_factory=dict, max_length=100, description="By creature. The seed deals the rest."
    )
    turns: int | None = Field(default=None, strict=True, ge=1, le=MAX_TURNS)
    deck: tuple[Id, ...] = Field(default=(), max_length=MAX_TURNS)
    cast: dict[Id, Id] = Field(default_factory=dict, max_length=100)
    mirror: StrictBool = False
    board: NewBoard | None = None
    sources: dict[str, str] = Field(default_factory=dict, description="Each name's text.")
    resume: Earlier | None = Field(default=None, description="Keeps that run's unaffected work.")


class Revision(Contract):
    """A workshop's whole board and sources, as they now are."""

    board: NewBoard
    sources: dict[str, str] = Field(default_factory=dict, description="Each name's text.")


class NewFork(Contract):
    turn: int = Field(strict=True, ge=0)
    cast: dict[Id, Id] = Field(default_factory=dict, max_length=100)


class Created(Contract):
    """A new run, with the token that opens it."""

    id: str
    token: str


class Restored(Contract):
    """A run of a backup, with the turn and the digest that its replay reached."""

    id: str
    turn: int
    digest: str
    written: bool = Field(description="False: the run was here already, and is left as it is.")


class RunSummary(Contract):
    id: str
    scenario: str
    turn: int
    finished: bool
    created: float
    forked_from: str | None


class RunList(Contract):
    """One page of runs. `next` is the cursor of the following page, if there is one."""

    runs: tuple[RunSummary, ...]
    next: str | None


class TurnRequest(Contract):
    turn: int | None = Field(default=None, strict=True, description="The run's current turn.")
    wait: StrictBool = Field(default=True, description="False: instinct plays for a waking engine.")


class Accepted(QueuedMove):
    foresight: tuple[Foresight, ...] = Field(description="With what a true whisper has just shown.")


class LegendEntry(Contract):
    """A legend as the catalogue lists it, without the size of its price move."""

    key: str
    rising: bool
    title: str
    good: str
    history: str
    story: str


class EngineReport(Contract):
    state: EngineState
    reason: str | None
    model: str
    workers: int
    queue: int
    fallback_rate: float
    params_b: float | None = Field(default=None, description="Null if no size is stated.")
    answered: int = Field(default=0, description="Calls that its workers have had answered.")
    last_fault: str | None = Field(
        default=None, description="Why the latest call failed, if it did."
    )
    learned: dict[str, Any] = Field(
        default_factory=dict, description="The fields of its profile that its workers have changed."
    )


class SeatReport(Contract):
    engine: str
    model: str
    state: EngineState
    params_b: float | None = Field(default=None, description="Null if no size is stated.")


class CouncilReport(Contract):
    seats: dict[str, SeatReport]
    engines: dict[str, str]
    """Each engine that a fork could be cast on, with its model."""
    tokens: int
    token_budget: int | None
    budget_spent: bool
    listener: str = Field(default="instinct", description="Who hears talk: an encoder, or rules.")
    patrons: tuple[str, ...] = Field(
        default=(), description="The engines that can play the Patron."
    )


class ProblemDetails(Contract):
    """The body of every error, as RFC 9457 defines it."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str
