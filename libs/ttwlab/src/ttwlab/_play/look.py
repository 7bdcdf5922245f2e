"""What a seat is shown when it must choose."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from ttwcore.contracts.autopilot import PatronSight
from ttwcore.contracts.chat import Profile, Question
from ttwcore.contracts.creature import CreatureView
from ttwcore.contracts.patron import PatronView
from ttwcore.engines import _patron, mind
from ttwcore.wood.rules import Rules

Sight = CreatureView | PatronSight


class Look:
    """Each part is made when it is first read. It also answers for the fields of its `view`."""

    def __init__(
        self,
        seat: str,
        turn: int,
        cut: Callable[[], Sight],
        profile: Profile,
        rules: Rules | None = None,
    ) -> None:
        self.seat, self.turn = seat, turn
        self._cut, self._profile, self._rules = cut, profile, rules

    @cached_property
    def _sight(self) -> Sight:
        return self._cut()

    @cached_property
    def question(self) -> Question:
        """The request that the mesh would send to a model in this seat."""
        if isinstance(self._sight, PatronSight):
            return _patron.question(self._sight)
        return mind.market_prompt().question(self._sight, self._profile)

    @property
    def text(self) -> str:
        """The rules and the situation, as one prompt."""
        return "\n\n".join(message.content for message in self.question.messages)

    @property
    def messages(self) -> list[dict[str, str]]:
        """The same, for a chat API."""
        return [message.model_dump() for message in self.question.messages]

    @property
    def schema(self) -> dict[str, Any]:
        """The JSON Schema of a reply."""
        return dict(self.question.model_dump()["reply_schema"])

    @cached_property
    def view(self) -> CreatureView | PatronView:
        """A copy, so that nothing done to it can reach the story."""
        sight = self._sight
        return (sight.view if isinstance(sight, PatronSight) else sight).model_copy(deep=True)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or hasattr(Look, name):
            raise AttributeError(name)
        return getattr(self.view, name)

    def __repr__(self) -> str:
        return f"<Look of {self.seat} at turn {self.turn}>"
