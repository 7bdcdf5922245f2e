"""Writes that the store makes all together or, if a guard fails, not at all."""

import math
from collections.abc import Sequence
from typing import Literal

Value = str | bytes | int | float
Operation = Literal[
    "HSET",
    "HSETNX",
    "HINCRBY",
    "RPUSH",
    "SADD",
    "SREM",
    "ZADD",
    "ZREM",
    "SET",
    "UNLINK",
    "EXPIRE",
    "RENAME",
    "METER",
    "RELEASE",
]
"""Each means what the Redis command of its name does, except that:

HINCRBY stops at MAX_COUNT, and counts from 0 in a field that holds no number.
RENAME also ends an expiry.
METER adds to a field the bytes that the batch has so far appended or kept by HSETNX.
RELEASE takes 1 from a field, and removes the whole hash when that leaves nothing.
"""
MAX_COUNT = 2**53
# Lua's stack holds some 8,000 arguments.
CHUNK = 1000


class Batch:
    """It refuses arguments that the store would, since by then some writes would be made."""

    def __init__(self) -> None:
        self.guards: list[tuple[str, str, str]] = []
        self.writes: list[tuple[Operation, str, tuple[Value, ...]]] = []

    def expect(self, key: str, field: str, value: str) -> None:
        """The hash's field must hold `value`, or be absent if that is empty."""
        self.guards.append((key, field, value))

    def do(self, operation: Operation, key: str, *arguments: Value) -> None:
        if not _fits(operation, arguments):
            raise ValueError(f"{operation} on {key} cannot take these {len(arguments)} arguments")
        self.writes.append((operation, key, arguments))

    def append(self, key: str, items: Sequence[Value]) -> None:
        for start in range(0, len(items), CHUNK):
            self.do("RPUSH", key, *items[start : start + CHUNK])

    def put(self, key: str, **fields: Value) -> None:
        self.do("HSET", key, *(part for pair in fields.items() for part in pair))


def _fits(operation: Operation, arguments: tuple[Value, ...]) -> bool:
    match operation, arguments:
        case "HSET", _:
            return 0 < len(arguments) <= 2 * CHUNK and len(arguments) % 2 == 0
        case "RPUSH", _:
            return 0 < len(arguments) <= CHUNK
        case "ZADD", (score, _):
            return math.isfinite(float(score))
        case "EXPIRE", (int() as seconds,):
            return 0 < seconds < 2**31
        case ("HSETNX", (_, _)) | ("HINCRBY", (_, int())) | ("UNLINK", ()):
            return True
        case "SADD" | "SREM" | "ZREM" | "SET" | "RENAME" | "METER" | "RELEASE", (_,):
            return True
    return False
