"""What the Patron says to a creature, how it is heard, and what comes back."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from ttwcore.contracts.base import Contract, Name, plain_line
from ttwcore.contracts.desk import Pick
from ttwcore.contracts.moves import Move
from ttwcore.contracts.names import Creature, folded

TEXT_LIMIT = 280
REPLY_LIMIT = 200

Act = Literal[
    "flatter",
    "insult",
    "threaten",
    "apologise",
    "promise",
    "accuse",
    "ask",
    "boast",
    "offer",
    "chat",
]
ACTS: tuple[Act, ...] = get_args(Act)

PromiseKind = Literal["lend", "no_short", "quiet"]
TalkResponse = Literal["tell", "dodge", "lie", "yield", "defy"]
"""What a creature may do about an act. The Patron cannot tell `tell` from `lie`."""

# What an act may be about, beside a creature, a good, an agenda or a kind of promise.
PRICES, ITSELF, A_LIE, SILENCE, DEBT = "prices", "itself", "lie", "silence", "debt"


def _one_line(text: str) -> str:
    if not (line := plain_line(text, TEXT_LIMIT)):
        raise ValueError("is empty; type something to say")
    return line


Utterance = Annotated[str, Field(max_length=TEXT_LIMIT), AfterValidator(_one_line)]


class TalkRequest(Contract):
    target: Creature
    text: Utterance
    act: Annotated[Act, BeforeValidator(folded)] | None = Field(
        default=None, description="Unset: the act that the listener hears."
    )
    about: Annotated[Name, BeforeValidator(folded)] | None = Field(
        default=None, description="One of a quote's `abouts`. Unset: what the text is about."
    )


class Speech(Contract):
    """All of a line that the rules act on."""

    target: str
    act: Act
    about: str | None = None


class TalkQuote(Contract):
    act: Act
    about: str | None
    abouts: tuple[Pick, ...] = Field(description="All that this act could be about.")
    effect: str
    risk: str
    heard_by: str = Field(
        description="An encoder's name, `instinct` for the rule-based listener, or `patron` where "
        "the request named the act."
    )
    move: Move | None = Field(default=None, description="For an `offer`: the move, filled in.")


class TalkAnswer(Contract):
    act: Act
    about: str | None
    reply: str
    effect: str
    heard_by: str
    chosen_by: str = Field(description="A model, `instinct`, or `rules` where there was no choice.")
    spoken_by: str = Field(description="The model that worded the reply, or `authored`.")
    left: int = Field(description="Lines that the Patron may still say before the next turn.")
    move: Move | None = Field(default=None, description="For an `offer`. It is not queued.")


class PromiseView(Contract):
    kind: PromiseKind
    text: str
    due: int = Field(description="It is judged when this turn closes, unless it is sooner.")


class Rapport(Contract):
    """What talk has made of the Patron's standing with one creature."""

    goodwill: int = Field(description="The percent that it adds to the Patron's profit from it.")
    promises: tuple[PromiseView, ...]
    leverage_until: int | None = Field(description="Until then it can neither lie nor defy.")


class TalkStanding(Contract):
    left: int = Field(description="Lines that the Patron may still say before the next turn.")
    per_turn: int
    limit: int = Field(default=TEXT_LIMIT, description="Characters in a line.")
