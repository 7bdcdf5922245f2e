"""Heat, the Heron's cases, and exile."""

from typing import Literal

from ttwcore.contracts.accounts import CaseLine
from ttwcore.contracts.base import Contract
from ttwcore.contracts.events.base import PrivateEvent, PublicEvent, only_if_set


class CitedDeed(Contract):
    deed: str
    turn: int
    about: str | None
    text: str | None = only_if_set()
    """The sealed passage that the witness read, if the deed is one."""


class Witness(Contract):
    creature: str
    statement: str
    """`testify`, `silent` or `vouch`."""
    cites: tuple[CitedDeed, ...]
    hearsay: bool


class Quotation(Contract):
    """The Patron's own words to `creature`."""

    creature: str
    turn: int
    deed: str
    text: str


class HeatEvent(PrivateEvent):
    type: Literal["heat"] = "heat"
    change: int
    heat: int
    cause: str


class InvestigationEvent(PublicEvent):
    type: Literal["investigation"] = "investigation"
    case: int
    cause: str


class TestimonyEvent(PublicEvent):
    type: Literal["testimony"] = "testimony"
    case: int
    witnesses: tuple[Witness, ...]


class TamperingEvent(PublicEvent):
    """The Heron has seen a witness being bribed."""

    type: Literal["tampering"] = "tampering"
    creature: str


class RecantedEvent(PublicEvent):
    type: Literal["recanted"] = "recanted"
    creature: str
    case: int


class EvidenceEvent(PublicEvent):
    type: Literal["evidence"] = "evidence"
    case: int
    deeds: int
    caught: tuple[str, ...]
    weight: int
    quotes: tuple[Quotation, ...] | None = only_if_set()


class VerdictEvent(PublicEvent):
    """Every conviction has a `fine`. An exile names its `creature`, and a freeze its pebbles."""

    type: Literal["verdict"] = "verdict"
    case: int
    verdict: Literal["acquittal", "fine", "frozen", "exile"]
    weight: int
    fine: int | None = only_if_set()
    creature: str | None = only_if_set()
    frozen: int | None = only_if_set()
    thaws: int | None = only_if_set()


class JudgmentEvent(PrivateEvent):
    """Follows a verdict: how its `weight` was made up, and all that it `took`."""

    type: Literal["judgment"] = "judgment"
    case: int
    lines: tuple[CaseLine, ...]
    weight: int
    convicts_at: int
    harsh_at: int
    took: tuple[str, ...]


class WarningEvent(PrivateEvent):
    """The story is near its end, and as things stand the Patron will be tried on its last night."""

    type: Literal["warning"] = "warning"
    text: str


class ThawEvent(PublicEvent):
    """Frozen pebbles return to the Patron's purse."""

    type: Literal["thaw"] = "thaw"
    amount: int


class ExileEvent(PublicEvent):
    type: Literal["exile"] = "exile"
    creature: str
    cause: str
    returns: int


class ReturnEvent(PublicEvent):
    type: Literal["return"] = "return"
    creature: str
