"""A request as plain data, so that each route is written once for both clients."""

import re
from collections.abc import Callable, Coroutine, Mapping
from dataclasses import dataclass, field
from functools import wraps
from types import MethodType
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, overload

from ttwcore.client._errors import Unsendable

P = ParamSpec("P")
T = TypeVar("T")
_SEGMENT = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.:@-]{0,199}")


def path_of(*segments: object) -> str:
    """The segments as a path. Raises Unsendable for one that could lead to another route."""
    if not all(_SEGMENT.fullmatch(str(segment)) for segment in segments):
        raise Unsendable(422, "an id may hold only letters, digits and _ . : @ -")
    return "".join(f"/{segment}" for segment in segments)


@dataclass(frozen=True)
class Operation(Generic[T]):
    """One request, and how to read its answer. A body of bytes is JSON already."""

    method: str
    path: str
    read: Callable[[bytes], T]
    body: object = None
    query: Mapping[str, Any] = field(default_factory=dict)
    key: str | None = None


class _Blocking(Protocol):
    def _perform(self, operation: Operation[T]) -> T: ...


class _Awaiting(Protocol):
    async def _perform(self, operation: Operation[T]) -> T: ...


class Endpoint(Generic[P, T]):
    """Turns a method that describes an operation into one that performs it."""

    def __init__(self, describe: Callable[Concatenate[Any, P], Operation[T]]) -> None:
        @wraps(describe)
        def perform(client: Any, /, *args: P.args, **kwargs: P.kwargs) -> Any:
            return client._perform(describe(client, *args, **kwargs))

        self._method = perform

    @overload
    def __get__(self, client: _Awaiting, owner: type) -> Callable[P, Coroutine[Any, Any, T]]: ...
    @overload
    def __get__(self, client: _Blocking, owner: type) -> Callable[P, T]: ...
    def __get__(self, client: object, owner: type) -> Any:
        return self._method if client is None else MethodType(self._method, client)
