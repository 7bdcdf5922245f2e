"""The Patron's moves, and what comes of them."""

from typing import Literal

from ttwcore.contracts.events.base import PrivateEvent, PublicEvent
from ttwcore.contracts.moves import Cost, Move


class MoveQueuedEvent(PrivateEvent):
    type: Literal["move_queued"] = "move_queued"
    id: int
    move: Move


class MoveCancelledEvent(PrivateEvent):
    type: Literal["move_cancelled"] = "move_cancelled"
    id: int


class MoveEvent(PrivateEvent):
    """A queued move is played."""

    type: Literal["move"] = "move"
    move: Move
    kind: str
    cost: Cost


class MoveDroppedEvent(PrivateEvent):
    """A queued move was no longer allowed when its turn came."""

    type: Literal["move_dropped"] = "move_dropped"
    move: Move
    reason: str


class AnswerEvent(PrivateEvent):
    """A creature answers a move of this `kind`."""

    type: Literal["answer"] = "answer"
    creature: str
    kind: str
    answer: str
    say: str


class LoanEvent(PublicEvent):
    type: Literal["loan"] = "loan"
    creature: str
    amount: int
    interest: int
    due: int


class TipPaidEvent(PrivateEvent):
    type: Literal["tip_paid"] = "tip_paid"
    creature: str
    good: str
    gain: int
    share: int


class TipWastedEvent(PrivateEvent):
    """A tip came true, but the creature had doubted it."""

    type: Literal["tip_wasted"] = "tip_wasted"
    creature: str
    good: str


class TipExposedEvent(PublicEvent):
    type: Literal["tip_exposed"] = "tip_exposed"
    creature: str
    good: str
    believed: bool
    loss: int


class ShortClosedEvent(PrivateEvent):
    type: Literal["short_closed"] = "short_closed"
    good: str
    qty: int
    profit: int
    cause: str


class KillingEvent(PublicEvent):
    """A short was so well timed that the wood has noticed."""

    type: Literal["killing"] = "killing"
    good: str
    maker: str | None
    gain: int


class MarginCallEvent(PublicEvent):
    type: Literal["margin_call"] = "margin_call"
    good: str
    maker: str | None
    loss: int


class DumpEvent(PublicEvent):
    """A bribed creature has flooded the market with its good."""

    type: Literal["dump"] = "dump"
    creature: str
    good: str


class CornerOpenedEvent(PrivateEvent):
    type: Literal["corner_opened"] = "corner_opened"
    creature: str
    good: str
    qty: int
    cost: int


class CornerSoldEvent(PublicEvent):
    type: Literal["corner_sold"] = "corner_sold"
    creature: str
    good: str
    gain: int
