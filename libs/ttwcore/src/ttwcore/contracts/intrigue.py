"""What the Patron sees of the creatures' schemes, and what it may say back."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from ttwcore.contracts.base import Contract, Name
from ttwcore.contracts.names import Creature, folded

ApproachKind = Literal["plea", "tip", "blackmail", "partnership", "secret", "counter"]
Reply = Literal["accept", "refuse"]


class ApproachView(Contract):
    """A creature has come to the Patron, and waits for an answer."""

    model_config = ConfigDict(serialize_by_alias=True, validate_by_name=True)

    id: int
    sender: str = Field(alias="from")
    kind: ApproachKind
    say: str = Field(description="Its opening words.")
    text: str = Field(description="Its terms, in a sentence.")
    options: tuple[Reply, ...]
    expires: int = Field(description="It counts as ignored when this turn closes.")
    amount: int = Field(description="What accepting takes from the purse.")
    interest: int = Field(description="Percent, for the whole term.")
    term: int
    outcomes: dict[str, str] = Field(description="What follows `accept`, `refuse` and `ignore`.")
    blocked: str | None = Field(description="Why `accept` is not among the options.")


class ApproachAnswer(Contract):
    choice: Annotated[Reply, BeforeValidator(folded)]


class Guess(Contract):
    creature: Creature
    agenda: Annotated[Name, BeforeValidator(folded)] | None = Field(
        description="An agenda's key. Null takes the guess back."
    )


class Tally(Contract):
    """What the whole wood knows of somebody's word."""

    true: int = Field(default=0, description="Tips and rumours that came true.")
    false: int = 0
    kept: int = Field(default=0, description="Loans repaid, and partnerships honoured.")
    broken: int = 0


class RecordEntry(Contract):
    turn: int
    text: str = Field(description="What it claimed or promised, and how that turned out.")
    held: bool


class TrackRecord(Tally):
    entries: tuple[RecordEntry, ...] = Field(description="The latest few, the oldest first.")


class ClueView(Contract):
    turn: int
    agenda: str = Field(description="The agenda that it hints at. An innocent may do it too.")
    text: str


class Dossier(Contract):
    """What the Patron has gathered on one creature."""

    record: TrackRecord
    clues: tuple[ClueView, ...] = Field(description="The latest few, the oldest first.")
    suspicions: dict[str, int] = Field(description="All of its clues, counted by agenda.")
    guess: str | None
    agenda: str | None = Field(description="Set once the game has given it away.")
    staked: int = Field(description="The pebbles that it has riding on a legend.")


class BoughtTip(Contract):
    """What a seller told the Patron. Whether it is true shows when the legend fires."""

    seller: str
    good: str
    rising: bool
    due: int


class PartnershipView(Contract):
    creature: str
    amount: int
    promised: int
    due: int


class AgendaEntry(Contract):
    """An agenda as the catalogue lists it."""

    key: str
    title: str
    hint: str = Field(description="What it means for the Patron.")
    clue: str = Field(description="The act that gives it away.")


class AgendaView(Contract):
    """A creature's agenda, once the story has ended."""

    key: str
    title: str
    achieved: bool
    wanted: str
    guess: str | None
    points: int = Field(description="What the guess added to the score, or took from it.")
    deeds: tuple[str, ...] = Field(description="What it did to the Patron, and for it.")
    missed: tuple[str, ...] = Field(description="What the Patron could not see, or passed over.")


class Variant(Contract):
    """A twist for the year, or a difficulty."""

    key: str
    title: str
    text: str
