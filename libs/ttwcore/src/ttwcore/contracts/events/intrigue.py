"""Bets, approaches, clues and agendas. None of these events holds a secret before its time."""

from typing import Literal

from ttwcore.contracts.events.base import PrivateEvent, PublicEvent


class BetEvent(PrivateEvent):
    """A creature stakes pebbles on the next legend. What it expects is its own business."""

    type: Literal["bet"] = "bet"
    creature: str
    amount: int


class BetSettledEvent(PublicEvent):
    type: Literal["bet_settled"] = "bet_settled"
    creature: str
    good: str
    rising: bool
    gain: int


class ClaimSettledEvent(PublicEvent):
    """A legend has shown whether what `creature` told `listener` was true."""

    type: Literal["claim_settled"] = "claim_settled"
    creature: str
    listener: str
    good: str
    rising: bool
    held: bool


class ApproachEvent(PrivateEvent):
    type: Literal["approach"] = "approach"
    id: int
    creature: str
    kind: str
    say: str
    text: str
    expires: int


class ApproachClosedEvent(PrivateEvent):
    """`lapse` is for an approach that could no longer be accepted. It has no consequence."""

    type: Literal["approach_closed"] = "approach_closed"
    id: int
    creature: str
    kind: str
    choice: Literal["accept", "refuse", "ignore", "lapse"]
    text: str


class TipBoughtEvent(PrivateEvent):
    type: Literal["tip_bought"] = "tip_bought"
    creature: str
    good: str
    rising: bool
    due: int


class SchemeEvent(PublicEvent):
    """One creature has approached another, which has answered."""

    type: Literal["scheme"] = "scheme"
    creature: str
    other: str
    kind: str
    amount: int
    accepted: bool


class PartnershipSettledEvent(PublicEvent):
    """`creature` held the takings, and has paid the `partner` who put in `amount`."""

    type: Literal["partnership_settled"] = "partnership_settled"
    creature: str
    partner: str
    amount: int
    paid: int
    honest: bool


class ClueEvent(PublicEvent):
    """An errand that anyone could see. It hints at `agenda`, and proves nothing."""

    type: Literal["clue"] = "clue"
    creature: str
    agenda: str
    text: str


class FlightEvent(PublicEvent):
    type: Literal["flight"] = "flight"
    creature: str
    victim: str
    amount: int


class LetterEvent(PrivateEvent):
    """The Heron has had an unsigned letter about the Patron."""

    type: Literal["letter"] = "letter"
    heat: int


class GuessEvent(PrivateEvent):
    type: Literal["guess"] = "guess"
    creature: str
    agenda: str | None
    title: str | None


class AgendaRevealedEvent(PrivateEvent):
    """`by` is the creature that gave it away, which is itself when it has fled."""

    type: Literal["agenda_revealed"] = "agenda_revealed"
    creature: str
    agenda: str
    title: str
    by: str


class UnmaskingEvent(PublicEvent):
    """The ending tells what a creature wanted all along."""

    type: Literal["unmasking"] = "unmasking"
    creature: str
    agenda: str
    title: str
    wanted: str
    achieved: bool
