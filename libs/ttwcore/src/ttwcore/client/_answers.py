"""Reads the API's answers. Fields that a newer server has added are left out."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple, TypeVar

import orjson
from pydantic import TypeAdapter

from ttwcore.contracts.chat import Trace
from ttwcore.contracts.events import Event, parse_event
from ttwcore.contracts.narration import Narration

T = TypeVar("T")
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class LoggedEvent(NamedTuple):
    """An event with its place in the run's log, from 1."""

    seq: int
    event: Event


def as_a(kind: type[T]) -> Callable[[bytes], T]:
    return lambda content: _adapter(kind).validate_json(content, extra="ignore")


def nothing(_: bytes) -> None:
    return None


def event(flat: dict[str, Any]) -> LoggedEvent:
    """Both the list and the stream read each event here."""
    return LoggedEvent(flat["seq"], parse_event(flat))


def events(content: bytes) -> list[LoggedEvent]:
    return [event(flat) for flat in orjson.loads(content)]


def traces(content: bytes) -> list[Trace]:
    return list(map(as_a(Trace), content.splitlines()))


class StreamParser:
    """Reads server-sent events from bytes, since text would also be split at a U+2028."""

    def __init__(self) -> None:
        self._unfinished = b""
        self._name = b""

    def feed(self, chunk: bytes) -> Iterator[LoggedEvent | Narration]:
        *lines, self._unfinished = (self._unfinished + chunk).split(b"\n")
        for line in lines:
            field, _, value = line.strip().partition(b":")
            if not line.strip():
                self._name = b""
            elif field == b"event":
                self._name = value.strip()
            elif field == b"data" and self._name == b"narration":
                yield as_a(Narration)(value)
            elif field == b"data" and not self._name:
                yield event(orjson.loads(value))
