"""The state of the intrigue, in two parts: what the Patron may know, and what it may not."""

from operator import not_

from pydantic import Field

from ttwcore.contracts.base import Record
from ttwcore.contracts.creature import Claim
from ttwcore.contracts.intrigue import ApproachKind, BoughtTip, ClueView, RecordEntry
from ttwcore.contracts.moves import Move


class Approach(Record):
    id: int = 0
    kind: ApproachKind
    sender: str
    to: str
    made: int = 0
    expires: int = 0
    amount: int = 0
    interest: int = 0
    term: int = 0
    due: int = 0
    """For a tip, the turn of its legend."""
    about: str | None = None
    move: Move | None = None
    """For a counter-offer, the move on the creature's terms."""


class Partnership(Record):
    keeper: str
    partner: str
    amount: int
    interest: int
    issued: int
    due: int


class Word(Record):
    """A track record."""

    true: int = 0
    false: int = 0
    kept: int = 0
    broken: int = 0
    entries: list[RecordEntry] = Field(default_factory=list)


class File(Record):
    """What the Patron has on one creature."""

    clues: list[ClueView] = Field(default_factory=list)
    suspicions: dict[str, int] = Field(default_factory=dict)
    guess: str | None = None
    agenda: str | None = None
    rests_until: int = 0
    """It does not come to the Patron again before this turn."""
    dealings: dict[str, int] = Field(default_factory=dict)
    """What it did to the Patron, as counts and sums for the ending."""


class Intrigue(Record):
    """Everything here has been shown to the Patron."""

    records: dict[str, Word]
    files: dict[str, File]
    approaches: list[Approach] = Field(default_factory=list)
    approaches_made: int = 0
    partnerships: list[Partnership] = Field(default_factory=list)
    bought: list[BoughtTip] = Field(default_factory=list)
    excused: str | None = None
    """The good on which a bought tip has just come true, so that a win draws less heat."""
    foresaw: list[int] = Field(default_factory=list)
    """The turns of the latest legends that the Patron knew beforehand."""
    hexes_paid: int = 0


class Heard(Record):
    """A claim that one creature holds."""

    holder: str
    claim: Claim
    weighed: bool = False
    """It has had its chance to bet on it."""
    stake: int = 0
    copied: bool = False
    sealed: bool = False
    """Its words follow from the deck, so its holder's view leaves them out."""

    def as_seen(self) -> Claim:
        blank = {"good": "", "rising": False}
        return self.claim.model_copy(update=blank) if self.sealed else self.claim


class Plot(Record):
    """One creature's agenda, and how far it has come."""

    agenda: str
    about: str | None = None
    progress: int = 0
    errands: int = 0
    tails_until: int = 0
    told: int = 0
    """The weight of the deeds that an informant has passed on since the last letter."""
    told_until: int = 0
    knows: list[str] = Field(default_factory=list)
    """The neighbours whose agenda it has learned."""
    unseen: dict[str, int] = Field(default_factory=dict)
    """What it did that the Patron could not see, as counts and sums for the ending."""
    achieved: bool = False
    lies: int = Field(default=0, exclude_if=not_)
    """Its false answers to the Patron that have not been exposed."""


class Secrets(Record):
    """No view, event or digest holds any of this before the ending."""

    plots: dict[str, Plot]
    heard: list[Heard] = Field(default_factory=list)
    approaches: list[Approach] = Field(default_factory=list)
    """Those between creatures, which the Patron hears of once they are answered."""
    pitches: dict[int, Claim] = Field(default_factory=dict)
    """What each tip on offer would say, by its approach's id."""
