"""The entries of a run's log. Players and models submit theirs alike."""

from typing import Annotated, Literal

from pydantic import Field

from ttwcore.board.commands import Command, Deliver
from ttwcore.board.graph import Graph
from ttwcore.contracts.autopilot import PlanReport
from ttwcore.contracts.base import Contract, Name
from ttwcore.contracts.creature import Decided
from ttwcore.contracts.intrigue import Guess, Reply
from ttwcore.contracts.moves import Move
from ttwcore.contracts.talk import Speech, Utterance
from ttwcore.contracts.talk_jobs import Rejoinder


class QueueMove(Contract):
    type: Literal["queue_move"] = "queue_move"
    move: Move


class CancelMove(Contract):
    type: Literal["cancel_move"] = "cancel_move"
    id: int


class AnswerApproach(Contract):
    type: Literal["answer_approach"] = "answer_approach"
    id: int
    choice: Reply


class NoteGuess(Contract):
    type: Literal["note_guess"] = "note_guess"
    guess: Guess


class Speak(Contract):
    """The words are here, and not by hash, since events quote them and they are short."""

    type: Literal["speak"] = "speak"
    speech: Speech
    text: Utterance
    rejoinder: Rejoinder


class NotePlan(Contract):
    """It follows the inputs that the plan led to, and changes nothing."""

    type: Literal["note_plan"] = "note_plan"
    report: PlanReport


class OpenTurn(Contract):
    type: Literal["open_turn"] = "open_turn"
    turn: int


class CloseTurn(Contract):
    type: Literal["close_turn"] = "close_turn"
    turn: int
    decisions: dict[str, Decided]
    results: tuple[Deliver, ...] = ()
    """The work done on the board in this turn."""


class OnBoard(Contract):
    type: Literal["board"] = "board"
    command: Command


class ReviseBoard(Contract):
    type: Literal["revise_board"] = "revise_board"
    graph: Graph


class Host(Contract):
    """How the stack serves a workshop. It names the run, so a fork or an import is not bound."""

    type: Literal["host"] = "host"
    run: str
    mirror: bool = False
    guest: Name | None = None
    recast: bool = False
    """The units sit where the council seats them now, and not where the header did."""


AnyInput = (
    QueueMove
    | CancelMove
    | AnswerApproach
    | NoteGuess
    | NotePlan
    | Speak
    | OpenTurn
    | CloseTurn
    | OnBoard
    | ReviseBoard
    | Host
)
Input = Annotated[AnyInput, Field(discriminator="type")]
