"""Something that happened, in the few fields that a creature or the narrator may speak of."""

from pydantic import Field

from ttwcore.contracts.base import Contract


class Happening(Contract):
    turn: int
    kind: str
    who: str | None = Field(default=None, description="Who did it.")
    whom: str | None = Field(default=None, description="To whom it was done.")
    good: str | None = None
    amount: int = 0
    before: int = Field(default=0, description="For a move of price, the price before it.")
    text: str = Field(default="", description="For a clue or a legend, the scenario's words.")


class Lately(Contract):
    """What a creature has to talk about."""

    happenings: tuple[Happening, ...] = Field(description="The most telling first.")
    said: str = Field(description="A short mark for each line that it has lately spoken.")
