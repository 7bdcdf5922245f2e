"""Keeps what was worked out from the parts of a board, for as long as later states share them."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

T = TypeVar("T")
V = TypeVar("V")


class Memo:
    """Every version of a run may use it, from any thread.

    An entry is replaced whole, and holds what it was made from. Those parts must never change.
    """

    def __init__(self) -> None:
        self.held: dict[Hashable, Any] = {}

    def copy(self) -> "Memo":
        """For a fork, whose states will part from these."""
        other = Memo()
        other.held = self.held.copy()
        return other

    def each(
        self, key: Hashable, parts: Mapping[str, T], make: Callable[[str, T], V]
    ) -> dict[str, V]:
        """`make` of each part. It is called only for those that are not the last call's objects."""
        was, made = self.held.get(key, ({}, {}))
        found = {
            name: made[name] if was.get(name) is part else make(name, part)
            for name, part in parts.items()
        }
        self.held[key] = (parts, found)
        return found

    def grown(self, key: Hashable, items: list[T], make: Callable[[T], V]) -> list[V]:
        """The same for a list that mostly grows at its end."""
        was, made = self.held.get(key, ([], []))
        if was != items[: len(was)]:
            made = []
        found = [*made, *map(make, items[len(made) :])]
        self.held[key] = (items, found)
        return found
