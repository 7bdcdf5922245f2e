"""What talk has changed, and apart from that, the words that have been used."""

from pydantic import Field

from ttwcore.contracts.base import Record
from ttwcore.contracts.happening import Happening
from ttwcore.contracts.talk import PromiseKind


class Tie(Record):
    """Between the Patron and one creature."""

    uses: dict[str, int] = Field(default_factory=dict)
    """How often it has heard each act."""
    warmth: int = 0
    """The part of its feeling that words have made."""
    earned: int = 0
    """The profit that it has brought the Patron since its last goodwill."""
    leverage_until: int | None = None
    deaf_until: int = 0
    """It hears no accusation before this turn."""


class Promise(Record):
    creature: str
    kind: PromiseKind
    due: int


class Talk(Record):
    spoken: int = 0
    """Lines since the last turn."""
    quotable: int = 0
    """Lines that have become deeds."""
    ties: dict[str, Tie] = Field(default_factory=dict)
    promises: list[Promise] = Field(default_factory=list)


class Chatter(Record):
    """No rule's outcome turns on any of this."""

    recent: list[Happening] = Field(default_factory=list)
    said: dict[str, str] = Field(default_factory=dict)
    openings: dict[int, str] = Field(default_factory=dict)
    """The first words of each waiting approach."""
    quotes: dict[int, str] = Field(default_factory=dict)
    """The Patron's words, by `Deed.quote`."""
