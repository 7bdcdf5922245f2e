"""Draws hashed from a seed and a purpose, so that a hidden draw never shifts a visible one."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


def draw(sides: int, *purpose: object) -> int:
    """A number from 0 to `sides - 1` that depends on nothing but `purpose`."""
    key = "|".join(map(str, purpose)).encode()
    return int.from_bytes(blake2b(key, digest_size=8).digest()) % sides


def chance(percent: int, *purpose: object) -> bool:
    return draw(100, *purpose) < percent


def shuffled(items: Iterable[T], *purpose: object) -> list[T]:
    return sorted(items, key=lambda item: draw(2**62, *purpose, item))
