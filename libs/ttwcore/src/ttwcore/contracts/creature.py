"""What a creature may know, what it may do this turn, and what it decides."""

from typing import Annotated, Literal

from pydantic import Field

from ttwcore.contracts.base import Contract
from ttwcore.contracts.chat import Outcome, Trace
from ttwcore.contracts.jobs import Job

NONE = "none"
SAY_LIMIT = 100

Topic = Literal["loan", "tip", "bribe", "pact", "corner", "heron"]
"""The offers that the prompts and instinct know by name. Any other brings its own `text`."""
Voice = dict[str, tuple[str, ...]]
"""A creature's authored lines, by situation."""
MARKET_SITUATIONS = ("idle", "buy", "sell", "expects_rise", "expects_fall")
Trait = Annotated[int, Field(ge=0, le=100)]


class Traits(Contract):
    """A temper in numbers, from 0 to 100."""

    trust: Trait
    greed: Trait
    loyalty: Trait
    chatter: Trait
    spite: Trait


class Lot(Contract):
    """An order that the rules have sized and priced, ready to be chosen."""

    good: str
    qty: int
    limit: int


class Hunch(Contract):
    """What a creature has heard of the next legend. It cannot tell a true one from a false."""

    good: str
    rising: bool
    due: int


class Offer(Contract):
    """A question put to a creature, with the answers that its feelings allow."""

    topic: str
    answers: tuple[str, ...]
    amount: int = 0
    interest: int = 0
    term: int = 0
    good: str | None = None
    rising: bool = False
    partner: str | None = None
    buys: str | None = None
    text: str | None = None
    """The question in a sentence, for a topic that the prompt has no words for."""


class CreatureView(Contract):
    """Built from allowed fields alone. Instinct and every model see exactly this."""

    name: str
    title: str
    temper: str
    traits: Traits
    makes: str
    turn: int
    seed: int
    winter: bool
    pebbles: int
    debt: int
    wellbeing: int
    stock: dict[str, int]
    lacks: tuple[str, ...] = Field(description="Goods it is short of, the most urgent first.")
    prices: dict[str, int]
    feelings: dict[str, int]
    memories: tuple[str, ...]
    news: str | None = None
    hunch: Hunch | None = None
    ally: str | None = None
    suitor: str | None = None
    buys: tuple[Lot, ...]
    sells: tuple[Lot, ...]
    offers: tuple[Offer, ...]
    socials: tuple[str, ...] = Field(description="`none`, an act, or `act:creature`.")
    needs: str = Field(default="three kinds of food and firewood", description="Every night.")
    voice: Voice = Field(default_factory=dict, description="For instinct. No prompt holds it.")

    def choices(self) -> dict[str, tuple[str, ...]]:
        """Each field of a reply, in order, with its legal values."""
        return {
            "buy": (*(lot.good for lot in self.buys), NONE),
            "sell": (*(lot.good for lot in self.sells), NONE),
            **{offer.topic: offer.answers for offer in self.offers},
            "social": self.socials,
        }


class Decision(Contract):
    buy: str = NONE
    sell: str = NONE
    answers: dict[str, str] = Field(default_factory=dict, description="By topic.")
    social: str = NONE
    say: str = Field(default="", max_length=SAY_LIMIT)

    def chosen(self) -> dict[str, str]:
        """In the shape of `CreatureView.choices`."""
        return {"buy": self.buy, "sell": self.sell, **self.answers, "social": self.social}

    def is_legal(self, view: CreatureView) -> bool:
        chosen, choices = self.chosen(), view.choices()
        return chosen.keys() == choices.keys() and all(chosen[k] in choices[k] for k in chosen)


class Decided(Contract):
    """A decision as the log keeps it, labelled with who really made it."""

    decision: Decision
    outcome: Outcome
    engine: str
    model: str
    reason: str | None = None


class MarketJob(Job):
    views: tuple[CreatureView, ...]


class MarketReply(Contract):
    traces: tuple[Trace, ...]
    """One for each view. `parsed` holds the Decision."""
