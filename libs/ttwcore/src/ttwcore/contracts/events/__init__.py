"""What happened in a run, as one frozen model for each type of event.

The Patron sees every event. The narrator and the forge see only the public ones. What the Patron
may not know, such as the deck, is never an event.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from ttwcore.contracts.events import board, court, intrigue, market, moves, society, story, talk
from ttwcore.contracts.events.base import Event, TypedEvent

__all__ = [
    "EVENT_TYPES",
    "Event",
    "board",
    "court",
    "intrigue",
    "market",
    "moves",
    "parse_event",
    "society",
    "story",
    "talk",
]


def _kinds(base: type[TypedEvent]) -> Iterator[type[TypedEvent]]:
    for model in base.__subclasses__():
        if not model.model_fields["type"].is_required():
            yield model
        yield from _kinds(model)


EVENT_TYPES: dict[str, type[TypedEvent]] = {
    model.model_fields["type"].default: model for model in _kinds(TypedEvent)
}
"""Every model in this package, by its `type`."""


def parse_event(row: Mapping[str, Any]) -> Event:
    """Reads an event as the API gives it. One of a type that is unknown here stays an `Event`."""
    model = EVENT_TYPES.get(row.get("type", ""))
    if model is None:
        return Event.model_validate({key: row[key] for key in row if key != "seq"})
    return model.model_validate(row, extra="ignore")
