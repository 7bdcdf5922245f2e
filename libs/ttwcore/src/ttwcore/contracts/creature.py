"""What a creature may know, what it may do this turn, and what it decides."""

from operator import not_
from typing import Annotated, Literal

from pydantic import Field

from ttwcore.contracts.base import Contract
from ttwcore.contracts.chat import Outcome, Trace
from ttwcore.contracts.happening import Lately
from ttwcore.contracts.intrigue import Tally
from ttwcore.contracts.jobs import Job

NONE = "none"
COUNTER = "counter"
OMEN = "omen"
SAY_LIMIT = 100
SECRET_TOPICS = ("stake", "neighbour", "takings", "approach", "errand")
"""The Patron sees what comes of these choices, but never the choices, nor that they were put."""

Topic = Literal["loan", "tip", "bribe", "pact", "corner", "heron"]
"""The offers that the prompts and instinct know by name. Any other brings its own `text`."""
Voice = dict[str, tuple[str, ...]]
"""A creature's authored lines, by situation."""
MARKET_SITUATIONS = ("idle", "buy", "sell", "expects_rise", "expects_fall")
STANCES = tuple(
    f"feels_{how}" for how in ("proud", "glad", "sheepish", "hurt", "low", "sorry", "wary")
)
"""The situations whose lines follow a piece of news."""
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
    kind: str | None = Field(default=None, exclude_if=not_, description="Of a neighbour's deal.")
    haggle: int = Field(default=0, exclude_if=not_, description="What `counter` would ask for.")
    odds: int = Field(default=0, exclude_if=not_, description="Of the omen that a stake rests on.")

    @property
    def is_secret(self) -> bool:
        return self.topic in SECRET_TOPICS


class Claim(Contract):
    """What a creature has heard of a coming legend, and where."""

    source: str = Field(description="A creature, the Patron, or `omen` for what it saw itself.")
    good: str = Field(description="Empty in a view, where saying it would tell of the deck.")
    rising: bool
    due: int
    odds: int | None = Field(default=None, description="How often such an omen is right.")


class Aim(Contract):
    """A creature's own agenda."""

    agenda: str
    text: str
    about: str | None = Field(description="The neighbour or the good that it concerns.")
    errand: str = Field(description="The errand that serves it.")
    progress: int
    goal: int
    prize: int


class Insight(Contract):
    """What a creature knows in a story with intrigue."""

    aim: Aim | None
    claims: tuple[Claim, ...]
    records: dict[str, Tally] = Field(description="The Patron's, its neighbours' and its own.")
    usual_price: int = Field(description="Of the good that it makes.")
    bet_pays: int = Field(description="Percent of the stake. A wrong bet loses all of it.")
    venture_yield: int = Field(description="Percent a turn, on what it borrows.")
    rent: int
    doctor: int = Field(description="What a hungry night costs, and a cold one.")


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
    insight: Insight | None = Field(default=None, exclude_if=not_)
    lately: Lately | None = Field(default=None, exclude_if=not_)

    @property
    def open_offers(self) -> tuple[Offer, ...]:
        """Those that the Patron knows it was asked."""
        return tuple(offer for offer in self.offers if not offer.is_secret)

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

    def open_answers(self) -> dict[str, str]:
        """Those that the Patron may see."""
        return {topic: one for topic, one in self.answers.items() if topic not in SECRET_TOPICS}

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
    with_instinct: bool = Field(default=False, exclude_if=not_)
    stood_in: bool = Field(default=False, exclude_if=not_)


class MarketJob(Job):
    views: tuple[CreatureView, ...]


class MarketReply(Contract):
    traces: tuple[Trace, ...]
    """One for each view. `parsed` holds the Decision."""
