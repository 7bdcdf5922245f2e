"""What the orchestrator needs of its store: one guarded write, and a few reads.

A key holds a hash of fields, a list, a set, a set with scores, or one value. A key that is absent
reads as empty. `keys.py` says which keys a run has.
"""

from collections.abc import Sequence
from typing import Protocol

from redis.exceptions import RedisError

from ttw_orchestrator.storage.batch import Batch

STORE_ERRORS = (RedisError, OSError)
Fields = dict[bytes, bytes]


class Store(Protocol):
    async def write(self, batch: Batch) -> bool:
        """Makes every write of the batch or, if one of its guards fails, none."""

    async def fields(self, key: str, names: Sequence[str]) -> list[bytes | None]:
        """The values of one or more fields of a hash."""

    async def all_fields(self, key: str) -> Fields: ...

    async def some_fields(self, key: str, cursor: int) -> tuple[int, Fields]:
        """A page of a hash, and the cursor of the next. The first is 0, and so is the end."""

    async def field_count(self, key: str) -> int: ...

    async def items(self, key: str, first: int, last: int) -> list[bytes]:
        """A list's items from `first` to `last`, both included and counted from 0."""

    async def item_count(self, key: str) -> int: ...

    async def read_together(
        self, hashes: Sequence[str], lists: Sequence[str]
    ) -> tuple[list[Fields], list[list[bytes]]]:
        """These keys whole, with no write between them."""

    async def members(self, key: str) -> list[str]: ...

    async def scored(self, key: str, above: float, until: float, limit: int = -1) -> list[str]:
        """The members whose score is past `above` and at most `until`, the lowest first."""

    async def descending(self, key: str, below: str | None, limit: int) -> list[str]:
        """Of members that have one score, those that sort before `below`, the last first."""

    async def value(self, key: str) -> bytes | None: ...

    async def ping(self) -> None:
        """Raises one of STORE_ERRORS if the store cannot be reached."""
