"""A move's desk: all that a client needs to offer a move that it has never heard of."""

from typing import Literal

from pydantic import Field

from ttwcore.contracts.base import Contract
from ttwcore.contracts.moves import Move

Value = bool | int | str | None


class Pick(Contract):
    value: Value
    label: str
    sets: dict[str, Value] = Field(default_factory=dict, description="Other fields that it sets.")


class Control(Contract):
    """Sets one field of the move. A `number` has a range, and the other widgets have picks."""

    field: str
    label: str
    widget: Literal["creature", "good", "choice", "list", "number"]
    picks: tuple[Pick, ...] = ()
    low: int = 0
    high: int = 0
    unit: str = ""
    place: int | None = Field(default=None, description="Where the field is a list, which item.")
    when: dict[str, Value] = Field(
        default_factory=dict, description="It shows only while these fields have these values."
    )


class Desk(Contract):
    pitch: str = Field(description="What the move is for, in a sentence.")
    draft: Move = Field(description="A sensible move of this kind, for the player to start from.")
    controls: tuple[Control, ...]
    listed: bool = Field(default=True, description="False: it is reached from an open position.")
    shows_temper: bool = Field(default=False, description="The target's temper bears on it.")
