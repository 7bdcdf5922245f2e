"""A mind in the Patron's seat: what it is shown, and what it means to do in a turn."""

from pydantic import Field

from ttwcore.contracts.base import Contract
from ttwcore.contracts.board import Id
from ttwcore.contracts.chat import Outcome, Question, Trace
from ttwcore.contracts.intrigue import Guess, Reply
from ttwcore.contracts.jobs import Job
from ttwcore.contracts.moves import Move
from ttwcore.contracts.patron import PatronView
from ttwcore.contracts.talk import TalkRequest

REASON_LIMIT = 200


class PatronSight(Contract):
    """All of it is open to a player, through the view, the events and the quotes."""

    view: PatronView
    menu: dict[str, Move] = Field(description="Moves that are legal now, sized, by their phrase.")
    usual_prices: dict[str, int]
    agendas: dict[str, str] = Field(description="Each agenda's key, with what it means.")
    lately: tuple[str, ...] = Field(description="What the last turn brought, in sentences.")


class PatronPlan(Contract):
    """With nothing set it is the passive choice: no move, and every approach left waiting."""

    reason: str = Field(default="", max_length=REASON_LIMIT)
    answers: dict[int, Reply] = Field(default_factory=dict, description="By approach.")
    moves: tuple[Move, ...] = ()
    guesses: tuple[Guess, ...] = ()
    line: TalkRequest | None = None
    unread: tuple[str, ...] = Field(default=(), description="Fields that named no legal value.")


class PlanReport(Contract):
    """What came of a plan, labelled with who made it."""

    reason: str = Field(max_length=REASON_LIMIT, description="In the mind's own words.")
    did: tuple[str, ...]
    refused: tuple[str, ...] = Field(description="What the rules would not allow, and why.")
    outcome: Outcome
    engine: str
    model: str
    fault: str | None = Field(description="Why a fallback did nothing.")


class AutopilotRequest(Contract):
    engine: Id | None = Field(default=None, description="Unset: the first of `patrons`.")
    turn: int | None = Field(default=None, strict=True, description="The run's current turn.")


class PatronJob(Job):
    turn: int
    question: Question


class PatronReply(Contract):
    trace: Trace
    """It holds the model's text, which the orchestrator reads."""
