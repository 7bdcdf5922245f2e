"""The Patron's view of a run: what the API gives to a player."""

from pydantic import Field

from ttwcore.contracts.accounts import CaseLine
from ttwcore.contracts.base import Contract
from ttwcore.contracts.intrigue import (
    AgendaView,
    ApproachView,
    BoughtTip,
    Dossier,
    PartnershipView,
    TrackRecord,
    Variant,
)
from ttwcore.contracts.moves import Cost, Move
from ttwcore.contracts.talk import Rapport, TalkStanding


class Standing(Contract):
    purse: int
    reputation: int
    heat: int
    free: int = Field(description="The purse, less what queued moves will take.")
    worth: int
    frozen: int
    arrears: int
    convictions: int
    watched: bool
    leverage: int = Field(description="The most that this reputation allows.")
    discount: int
    short_profit: int = Field(description="Of all closed shorts.")


class ChapterView(Contract):
    number: int
    name: str
    objective: str
    progress: int
    goal: int
    met: bool
    ends: int
    winter: bool


class ScoreView(Contract):
    total: int | None = Field(description="Null in a fork, which has seen the deck.")
    formula: str
    objectives: int


class BondView(Contract):
    sentiment: int
    notes: tuple[str, ...]


class CreatureCard(Contract):
    title: str
    temper: str
    makes: str
    pebbles: int
    wellbeing: int
    stock: dict[str, int]
    mood: str = Field(description="Toward the Patron: friendly, neutral, wronged or hostile.")
    relationships: dict[str, BondView]
    exiled_until: int | None
    hushed_until: int | None
    ally: str | None
    top_rate: int | None = Field(description="Tenths of a percent a turn. Null: takes no loan.")
    bribe_price: int
    could_believe: bool
    knows: int = Field(description="How many of the Patron's deeds it could testify to.")
    dossier: Dossier | None = Field(default=None, description="Null in a story with no intrigue.")
    rapport: Rapport | None = Field(default=None, description="Null in a story with no talk.")


class LoanView(Contract):
    lender: str
    borrower: str
    principal: int
    interest: int
    outstanding: int
    issued: int
    due: int


class ShortView(Contract):
    good: str
    qty: int
    entry_price: int
    margin: int
    profit: int
    call_price: int


class TipView(Contract):
    target: str
    legend: str
    title: str
    good: str
    rising: bool
    truth: bool
    believed: bool
    due: int


class CornerView(Contract):
    good: str
    keeper: str
    qty: int
    cost: int
    value: int
    due: int
    gain: int = Field(default=0, description="The Patron's if sold now, after the keeper's share.")


class PactView(Contract):
    members: tuple[str, str]
    brokered: bool
    until: int


class Foresight(Contract):
    legend: str
    title: str
    good: str
    rising: bool
    due: int


class CaseView(Contract):
    case: int
    opened: int
    stage: str = Field(description="What the next turn holds: testimony, evidence or verdict.")
    statements: dict[str, str]
    weight: int
    convicts_at: int
    harsh_at: int = Field(default=0, description="From here a verdict also exiles or freezes.")
    lines: tuple[CaseLine, ...] = Field(default=(), description="They add up to `weight`.")


class QueuedMove(Contract):
    id: int
    move: Move
    cost: Cost


class EndingView(Contract):
    key: str
    title: str
    text: str
    story: tuple[str, ...] = Field(default=(), description="The Patron's year, in a few lines.")


class Limits(Contract):
    """The numbers that a client needs to offer sensible moves."""

    moves_per_turn: int
    watched_at: int
    investigated_at: int
    loan: int
    loan_term: int
    usury_rate: int
    short_qty: int
    corner: tuple[int, int]
    broker_reputation: int


class PatronView(Contract):
    """A `workshop` run has no market, and leaves its fields empty."""

    id: str = ""
    scenario: str
    turn: int
    turns: int
    turn_open: bool
    digest: str
    finished: bool
    cast: dict[str, str]
    forked_from: str | None = None
    chapter: ChapterView | None = None
    patron: Standing | None = None
    score: ScoreView | None = None
    prices: dict[str, int] = Field(default_factory=dict)
    accounts: dict[str, int] = Field(default_factory=dict)
    investigation: CaseView | None = None
    creatures: dict[str, CreatureCard] = Field(default_factory=dict)
    queued: tuple[QueuedMove, ...] = ()
    next_legend: int | None = None
    foresight: tuple[Foresight, ...] = ()
    loans: tuple[LoanView, ...] = ()
    shorts: tuple[ShortView, ...] = ()
    tips: tuple[TipView, ...] = ()
    corners: tuple[CornerView, ...] = ()
    pacts: tuple[PactView, ...] = ()
    limits: Limits | None = None
    ending: EndingView | None = None
    warning: str | None = Field(default=None, description="Of a trial on the story's last night.")
    difficulty: Variant | None = None
    twist: Variant | None = None
    day: str | None = Field(default=None, description="The date, for a story of the day.")
    approaches: tuple[ApproachView, ...] = ()
    bought_tips: tuple[BoughtTip, ...] = ()
    partnerships: tuple[PartnershipView, ...] = ()
    record: TrackRecord | None = Field(default=None, description="The Patron's own.")
    hexes_to_secret: int | None = Field(
        default=None, description="So many more paid hexes give an agenda away."
    )
    agendas: dict[str, AgendaView] = Field(default_factory=dict, description="After the ending.")
    talk: TalkStanding | None = Field(default=None, description="Null in a story with no talk.")
