"""Bugs to plant in the commit, each of which a seeded run must catch."""

import copy
from collections.abc import Callable
from functools import partial
from typing import Any

from ttw_orchestrator.storage.batch import Batch
from ttw_orchestrator.storage.store import Store

Bug = Callable[[Batch], list[Batch]]
"""Gives the writes that are made in place of a commit's one."""


def _unguarded(batch: Batch) -> list[Batch]:
    batch.guards = [guard for guard in batch.guards if guard[1] not in ("version", "stamp")]
    return [batch]


def _written_apart(part: str, batch: Batch) -> list[Batch]:
    rest = copy.copy(batch)
    rest.guards, rest.writes = [], [one for one in batch.writes if one[1].endswith(f":{part}")]
    batch.writes = [one for one in batch.writes if one not in rest.writes]
    return [batch, rest] if rest.writes else [batch]


BUGS: dict[str, Bug] = {
    "no-version-guard": _unguarded,
    "answer-apart": partial(_written_apart, "answers"),
    "events-apart": partial(_written_apart, "events"),
}


class BuggyStore:
    def __init__(self, store: Store, bug: Bug) -> None:
        self._store, self._bug = store, bug

    def __getattr__(self, name: str) -> Any:
        return getattr(self._store, name)

    async def write(self, batch: Batch) -> bool:
        is_commit = any(guard[1] == "version" for guard in batch.guards)
        for part in self._bug(batch) if is_commit else [batch]:
            if not await self._store.write(part):
                return False
        return True
