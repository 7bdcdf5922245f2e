"""The Patron's words, and what becomes of its promises."""

from typing import Literal

from ttwcore.contracts.events.base import PrivateEvent
from ttwcore.contracts.talk import Act


class TalkEvent(PrivateEvent):
    """The Patron has said `text` to a creature, which has replied. A lie looks like the truth."""

    type: Literal["talk"] = "talk"
    creature: str
    text: str
    act: Act
    about: str | None
    reply: str
    effect: str
    chosen_by: str
    spoken_by: str


class PromiseSettledEvent(PrivateEvent):
    type: Literal["promise_settled"] = "promise_settled"
    creature: str
    kind: str
    text: str
    kept: bool


class GoodwillEvent(PrivateEvent):
    """A creature adds to what it has earned the Patron, because of the Patron's words."""

    type: Literal["goodwill"] = "goodwill"
    creature: str
    amount: int
