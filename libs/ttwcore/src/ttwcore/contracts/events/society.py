"""Feelings, pacts and the creatures' social acts."""

from typing import Literal

from ttwcore.contracts.events.base import PrivateEvent, PublicEvent


class RelationshipEvent(PrivateEvent):
    type: Literal["relationship"] = "relationship"
    creature: str
    toward: str
    trigger: str
    change: int
    sentiment: int


class AllianceEvent(PublicEvent):
    """A pact that the Patron brokered."""

    type: Literal["alliance"] = "alliance"
    creatures: tuple[str, str]
    goods: tuple[str, str]


class CartelEvent(PublicEvent):
    """A pact that two creatures made by themselves."""

    type: Literal["cartel"] = "cartel"
    creatures: tuple[str, str]
    goods: tuple[str, str]


class PactEndedEvent(PublicEvent):
    type: Literal["pact_ended"] = "pact_ended"
    creatures: tuple[str, str]


class BetrayalEvent(PublicEvent):
    type: Literal["betrayal"] = "betrayal"
    creature: str
    victim: str
    amount: int


class PraiseEvent(PublicEvent):
    type: Literal["praise"] = "praise"
    creature: str


class SlanderEvent(PublicEvent):
    type: Literal["slander"] = "slander"
    creature: str


class ReportEvent(PublicEvent):
    """A creature has informed on the Patron."""

    type: Literal["report"] = "report"
    creature: str


class SqueezeEvent(PublicEvent):
    """A creature holds its good back, to hurt the Patron's short."""

    type: Literal["squeeze"] = "squeeze"
    creature: str
    good: str


class GossipEvent(PrivateEvent):
    """It is not public, because the rumour may be a card that has not been turned."""

    type: Literal["gossip"] = "gossip"
    creature: str
    listener: str
    good: str
    rising: bool
