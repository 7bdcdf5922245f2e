"""Everything that is true of the wood at one moment: integers and short names, all bounded."""

from enum import StrEnum
from operator import not_

from pydantic import Field

from ttwcore.contracts.base import Record
from ttwcore.contracts.creature import Hunch
from ttwcore.contracts.moves import Move
from ttwcore.wood._intrigue.state import Intrigue, Secrets
from ttwcore.wood._talk.state import Chatter, Talk

# Holders of pebbles, beside the creatures, the Patron and the Heron.
COMMONS, EXCHANGE, ESCROW, MARGIN, FROZEN = "commons", "exchange", "escrow", "margin", "frozen"


class Note(Record):
    turn: int
    trigger: str


class Bond(Record):
    sentiment: int = 0
    notes: list[Note] = Field(default_factory=list)


class Creature(Record):
    wellbeing: int
    stock: dict[str, int]
    bonds: dict[str, Bond]
    returns: int | None = None
    """While it is in exile, the turn at whose end it comes back."""
    hushed_until: int = 0
    hunch: Hunch | None = None
    hunch_is_card: bool = False
    """A hex showed it the card, which it may act on but not pass on."""
    suitor: str | None = None


class Loan(Record):
    lender: str
    borrower: str
    principal: int
    interest: int
    issued: int
    due: int
    mark: int | None = None
    """The price of the borrower's good when it put the loan into a venture."""

    @property
    def outstanding(self) -> int:
        return self.principal + self.principal * self.interest // 100


class Position(Record):
    """A short."""

    qty: int = 0
    proceeds: int = 0
    margin: int = 0
    fees: int = 0
    timed: bool = False
    """A legend sank the price while it was open, or the Patron's own hand had a part in it."""


class Tip(Record):
    target: str
    legend: str
    truth: bool
    planted: int
    due: int
    believed: bool = False
    stake: int = 0
    mark: int = 0
    push: int = 0


class Hoard(Record):
    """A corner."""

    keeper: str
    qty: int
    cost: int
    due: int


class Pact(Record):
    members: tuple[str, str]
    brokered: bool
    until: int


class Deed(Record):
    """Something that the Heron could hold against the Patron."""

    turn: int
    kind: str
    weight: int
    gain: int = 0
    about: str | None = None
    witness: str | None = None
    heard: list[str] = Field(default_factory=list)
    reported: bool = False
    quote: int | None = Field(default=None, exclude_if=not_)
    """Set if it is something that the Patron said."""


class CaseStage(StrEnum):
    TESTIMONY = "testimony"
    EVIDENCE = "evidence"
    VERDICT = "verdict"


NEXT_STAGE = {CaseStage.TESTIMONY: CaseStage.EVIDENCE, CaseStage.EVIDENCE: CaseStage.VERDICT}


class Case(Record):
    number: int
    opened: int
    stage: CaseStage = CaseStage.TESTIMONY
    statements: dict[str, str] = Field(default_factory=dict)
    caught: list[str] = Field(default_factory=list)


class Patron(Record):
    """The purse is the account `patron`."""

    reputation: int
    heat: int = 0
    convictions: int = 0
    arrears: dict[str, int] = Field(default_factory=dict)
    thaws: int | None = None
    short_profit: int = 0
    discount: int = 0
    foreseen: list[int] = Field(default_factory=list)
    """The turns whose legend the Patron has seen."""
    objectives: int = 0
    chapter_worth: int


class World(Record):
    turn: int = 0
    """The last turn that was opened."""
    accounts: dict[str, int]
    marks: dict[str, int]
    """Reference prices, in hundredths of a pebble."""
    supply: dict[str, int]
    """Units in the wood, kept apart from the stocks so that the two can be checked."""
    creatures: dict[str, Creature]
    patron: Patron
    proposals: list[Move] = Field(default_factory=list)
    """Moves that await an answer in the open turn."""
    loans: list[Loan] = Field(default_factory=list)
    shorts: dict[str, Position] = Field(default_factory=dict)
    tips: list[Tip] = Field(default_factory=list)
    hoards: dict[str, Hoard] = Field(default_factory=dict)
    pacts: list[Pact] = Field(default_factory=list)
    deeds: list[Deed] = Field(default_factory=list)
    case: Case | None = None
    cases: int = 0
    last_legend: str | None = None
    ending: str | None = None
    # The fields below are left out while they are empty, so the first rules keep their digests.
    swayed: dict[str, int] = Field(default_factory=dict, exclude_if=not_)
    """How much of each mark is the Patron's doing."""
    judged: tuple[int, bool] | None = Field(default=None, exclude_if=not_)
    """The progress on the last chapter's objective as it was judged, and whether it was met."""
    intrigue: Intrigue | None = Field(default=None, exclude_if=not_)
    secrets: Secrets | None = Field(default=None, exclude_if=not_)
    talk: Talk | None = Field(default=None, exclude_if=not_)
    chatter: Chatter | None = Field(default=None, exclude_if=not_)


Stage = CaseStage
"""Its name in the first release."""
