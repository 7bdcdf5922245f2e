"""The Patron's moves, as the API takes them. Each has a `label` that names it in a few words.

What a move does is in its module under `wood/moves`.
"""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, StrictBool, model_validator

from ttwcore.contracts.base import Contract, Name
from ttwcore.contracts.names import Creature, Good, folded

Count = Annotated[int, Field(strict=True, ge=1, le=1_000_000_000)]


class Lend(Contract):
    kind: Literal["lend"] = "lend"
    target: Creature
    amount: Count
    interest: int = Field(strict=True, ge=0, le=10_000, description="Percent, for the whole term.")
    term: int = Field(strict=True, ge=1, le=30, description="Turns until it is repaid.")

    def label(self) -> str:
        return f"Lend {self.target.title()} {self.amount} at {self.interest}%"


class Whisper(Contract):
    kind: Literal["whisper"] = "whisper"
    target: Creature
    truth: StrictBool
    legend: Annotated[Name, BeforeValidator(folded)] | None = None

    @model_validator(mode="after")
    def _only_a_lie_is_chosen(self) -> Self:
        if self.truth and self.legend:
            raise ValueError("legend: a true whisper tells the real next legend; leave this out")
        return self

    def label(self) -> str:
        return f"{self.truth} tip to {self.target.title()}"


class Short(Contract):
    kind: Literal["short"] = "short"
    good: Good
    qty: Count
    leverage: Count = 1

    def label(self) -> str:
        return f"Short {self.qty} {self.good}" + f" at {self.leverage}x" * (self.leverage > 1)


class Cover(Contract):
    """Closes the Patron's short on a good, or sells the corner on it."""

    kind: Literal["cover"] = "cover"
    good: Good

    def label(self) -> str:
        return f"Cover {self.good}"


class Bribe(Contract):
    kind: Literal["bribe"] = "bribe"
    target: Creature
    amount: Count
    buys: Literal["silence", "dump"] = "silence"

    def label(self) -> str:
        favour = "a dump" if self.buys == "dump" else "silence"
        return f"Bribe {self.target.title()} {self.amount} for {favour}"


class Broker(Contract):
    kind: Literal["broker"] = "broker"
    targets: tuple[Creature, Creature]

    @model_validator(mode="after")
    def _two_creatures(self) -> Self:
        if self.targets[0] == self.targets[1]:
            raise ValueError("targets: name two different creatures")
        return self

    def label(self) -> str:
        return f"Broker {self.targets[0].title()} and {self.targets[1].title()}"


class Corner(Contract):
    kind: Literal["corner"] = "corner"
    target: Creature
    good: Good
    amount: Count

    def label(self) -> str:
        return f"Corner {self.good} with {self.target.title()}"


AnyMove = Lend | Whisper | Short | Cover | Bribe | Broker | Corner
Move = Annotated[AnyMove, Field(discriminator="kind")]


def targets(move: AnyMove) -> tuple[str, ...]:
    """The creatures that must answer a move."""
    return (move.target,) if hasattr(move, "target") else getattr(move, "targets", ())


class Cost(Contract):
    """What a move takes when it plays: pebbles out of the purse, reputation lost, heat gained."""

    purse: int = 0
    reputation: int = 0
    heat: int = 0


class Quote(Cost):
    effect: str
    risk: str
    label: str = ""
