"""Writes that Redis makes all together or, if a guard fails, not at all."""

from collections.abc import Sequence
from importlib.resources import files

SCRIPT = files("ttw_orchestrator.storage").joinpath("guarded.lua").read_text()
Value = str | bytes | int | float
# Lua's stack holds some 8,000 arguments.
CHUNK = 1000


class Batch:
    def __init__(self) -> None:
        self._keys: dict[str, int] = {}
        self._guards: list[Value] = []
        self._writes: list[Value] = []

    def expect(self, key: str, field: str, value: str) -> None:
        """The hash's field must hold `value`, or be absent if that is empty."""
        self._guards += (self._index(key), field, value)

    def do(self, command: str, key: str, *arguments: Value) -> None:
        self._writes += (command, self._index(key), len(arguments), *arguments)

    def append(self, key: str, items: Sequence[Value]) -> None:
        for start in range(0, len(items), CHUNK):
            self.do("RPUSH", key, *items[start : start + CHUNK])

    def put(self, key: str, **fields: Value) -> None:
        self.do("HSET", key, *(part for pair in fields.items() for part in pair))

    @property
    def keys(self) -> list[str]:
        return list(self._keys)

    @property
    def arguments(self) -> list[Value]:
        return [len(self._guards) // 3, *self._guards, *self._writes]

    def _index(self, key: str) -> int:
        return self._keys.setdefault(key, len(self._keys) + 1)
