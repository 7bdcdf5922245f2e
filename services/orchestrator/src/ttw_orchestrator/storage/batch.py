"""Writes that the store makes all together or, if a guard fails, not at all."""

from collections.abc import Sequence
from typing import Literal

Value = str | bytes | int | float
Operation = Literal[
    "HSET", "HSETNX", "HINCRBY", "RPUSH", "SADD", "SREM", "ZADD", "ZREM", "SET", "UNLINK"
]
"""Each means what the Redis command of its name does."""
# Lua's stack holds some 8,000 arguments.
CHUNK = 1000


class Batch:
    def __init__(self) -> None:
        self.guards: list[tuple[str, str, str]] = []
        self.writes: list[tuple[Operation, str, tuple[Value, ...]]] = []

    def expect(self, key: str, field: str, value: str) -> None:
        """The hash's field must hold `value`, or be absent if that is empty."""
        self.guards.append((key, field, value))

    def do(self, operation: Operation, key: str, *arguments: Value) -> None:
        self.writes.append((operation, key, arguments))

    def append(self, key: str, items: Sequence[Value]) -> None:
        for start in range(0, len(items), CHUNK):
            self.do("RPUSH", key, *items[start : start + CHUNK])

    def put(self, key: str, **fields: Value) -> None:
        self.do("HSET", key, *(part for pair in fields.items() for part in pair))
