"""The frame of a story: its turns, chapters, legends and ending."""

from typing import Literal

from ttwcore.contracts.accounts import LedgerLine
from ttwcore.contracts.chat import Outcome
from ttwcore.contracts.events.base import PrivateEvent, PublicEvent


class StoryOpenedEvent(PublicEvent):
    type: Literal["story_opened"] = "story_opened"
    prices: dict[str, int]


class TwistEvent(PublicEvent):
    """What is different about this year."""

    type: Literal["twist"] = "twist"
    twist: str
    title: str
    text: str


class LedgerEvent(PrivateEvent):
    """Every change of the Patron's worth since the last such event, and the `worth` it leaves."""

    type: Literal["ledger"] = "ledger"
    lines: tuple[LedgerLine, ...]
    worth: int


class PlanEvent(PrivateEvent):
    """A model or instinct has played the Patron's part, for the turn that comes next."""

    type: Literal["plan"] = "plan"
    reason: str
    did: tuple[str, ...]
    refused: tuple[str, ...]
    outcome: Outcome
    engine: str
    model: str
    fault: str | None


class TurnOpenedEvent(PublicEvent):
    type: Literal["turn_opened"] = "turn_opened"


class TurnClosedEvent(PublicEvent):
    type: Literal["turn_closed"] = "turn_closed"
    prices: dict[str, int]


class ChapterEvent(PublicEvent):
    """A chapter begins with the next turn."""

    type: Literal["chapter"] = "chapter"
    name: str
    objective: str
    winter: bool


class ObjectiveEvent(PrivateEvent):
    """A chapter is over, and its objective is judged."""

    type: Literal["objective"] = "objective"
    name: str
    objective: str
    met: bool


class ForesightEvent(PrivateEvent):
    """The Patron has seen the legend that fires on turn `due`."""

    type: Literal["foresight"] = "foresight"
    legend: str
    title: str
    good: str
    rising: bool
    due: int


class LegendEvent(PublicEvent):
    """A legend has moved a price. `maker` is null when nobody in the wood makes that good."""

    type: Literal["legend"] = "legend"
    legend: str
    title: str
    story: str
    history: str
    good: str
    rising: bool
    maker: str | None
    before: int
    price: int


class ReckoningEvent(PublicEvent):
    """The last turn closes every position."""

    type: Literal["reckoning"] = "reckoning"


class EndingEvent(PublicEvent):
    type: Literal["ending"] = "ending"
    ending: str
    title: str
    text: str
    score: int
