"""How the rules record what happens."""

from collections.abc import Callable
from typing import Any, ParamSpec

from ttwcore.contracts.events.base import Event

Facts = ParamSpec("Facts")


class Recorder:
    """The part of a table that collects its events."""

    events: list[Event]

    @property
    def now(self) -> int:
        raise NotImplementedError

    def emit(self, kind: Callable[Facts, Event], /, *_: Facts.args, **facts: Facts.kwargs) -> None:
        """Records an event in the present turn. Its model says whether it is public."""
        make: Any = kind
        self.events.append(make(turn=self.now, **facts))
