"""What the rules ask of every act."""

from abc import ABC, abstractmethod

from ttwcore.contracts.talk import Speech, TalkResponse
from ttwcore.contracts.talk_jobs import TalkOption
from ttwcore.wood.moves.rule import Outlook
from ttwcore.wood.table import Table

Options = dict[TalkResponse, TalkOption]


class ActRule(ABC):
    """The methods stand in the order in which a line meets them."""

    def abouts(self, table: Table, name: str) -> dict[str, str]:
        """What it may be about, each with a label. The first is for a line that does not say."""
        return {}

    @abstractmethod
    def outlook(self, table: Table, speech: Speech) -> Outlook:
        """Its effect and risk, from nothing but what the Patron may know."""

    @abstractmethod
    def put(self, table: Table, speech: Speech) -> str:
        """The act in a sentence, as the creature's mind is told of it."""

    @abstractmethod
    def options(self, table: Table, speech: Speech) -> Options: ...

    @abstractmethod
    def apply(self, table: Table, speech: Speech, response: TalkResponse) -> str:
        """Gives what came of it, in a sentence or two."""
