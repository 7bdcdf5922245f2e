"""What happened, in a form that the API, the narrator and the wiki can all read."""

from typing import Any

from ttwcore.contracts.base import Contract


class Event(Contract):
    """The Patron sees every event. The narrator and the forge see only the public ones.

    What the Patron may not know, such as the deck, is never an event.
    """

    turn: int
    type: str
    public: bool
    facts: dict[str, Any]

    def flat(self) -> dict[str, Any]:
        """The shape that the API gives, less `seq`."""
        return {"turn": self.turn, "type": self.type, "public": self.public, **self.facts}
