"""Work on the board."""

from typing import Literal

from ttwcore.contracts.events.base import PrivateEvent, PublicEvent


class HexUnlockedEvent(PublicEvent):
    type: Literal["hex_unlocked"] = "hex_unlocked"
    node: str


class HexEnteredEvent(PublicEvent):
    type: Literal["hex_entered"] = "hex_entered"
    node: str
    title: str
    unit: str


class HexLeftEvent(PublicEvent):
    type: Literal["hex_left"] = "hex_left"
    node: str
    unit: str
    failure: str | None


class HexCompletedEvent(PublicEvent):
    type: Literal["hex_completed"] = "hex_completed"
    node: str
    title: str
    unit: str
    status: str
    instinct: bool


class HexDisputedEvent(PublicEvent):
    type: Literal["hex_disputed"] = "hex_disputed"
    node: str
    reason: str


class HexStaleEvent(PublicEvent):
    type: Literal["hex_stale"] = "hex_stale"
    node: str
    reason: str


class BoardRevisedEvent(PublicEvent):
    type: Literal["board_revised"] = "board_revised"
    stale: tuple[str, ...] = ()
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()


class MirrorAskedEvent(PublicEvent):
    type: Literal["mirror_asked"] = "mirror_asked"


class CheckPassedEvent(PublicEvent):
    type: Literal["check_passed"] = "check_passed"
    node: str


class HexPaidEvent(PrivateEvent):
    type: Literal["hex_paid"] = "hex_paid"
    node: str
    kind: str
    amount: int


class PauseOpenedEvent(PublicEvent):
    type: Literal["pause_opened"] = "pause_opened"
    node: str
    unit: str
    pause: str


class PauseAnsweredEvent(PublicEvent):
    """In a story it is not public: what the Patron has a creature read is a secret."""

    type: Literal["pause_answered"] = "pause_answered"
    node: str
    choice: str


class WorkStartedEvent(PublicEvent):
    type: Literal["work_started"] = "work_started"
    node: str
    unit: str


class ContextCuratedEvent(PublicEvent):
    type: Literal["context_curated"] = "context_curated"
    node: str
    origin: str
    kept: int
    dropped: int


class CurationFailedEvent(PublicEvent):
    type: Literal["curation_failed"] = "curation_failed"
    node: str
    origin: str
    failure: str


class DecidedEvent(PublicEvent):
    type: Literal["decided"] = "decided"
    node: str
    choice: str
    rejected: tuple[str, ...]


class DecidedAheadEvent(PublicEvent):
    type: Literal["decided_ahead"] = "decided_ahead"
    node: str
    choice: str


class OutputEditedEvent(PublicEvent):
    type: Literal["output_edited"] = "output_edited"
    node: str


class AccessGrantedEvent(PublicEvent):
    type: Literal["access_granted"] = "access_granted"
    unit: str
    key: str


class AccessRevokedEvent(PublicEvent):
    type: Literal["access_revoked"] = "access_revoked"
    unit: str
    key: str
