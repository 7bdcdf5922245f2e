"""Commits a workshop's results. Those that arrive during one commit all go into the next.

Each commit writes the whole snapshot, so for a large board their number is what costs.
"""

import asyncio
import contextlib
from functools import partial
from weakref import WeakValueDictionary

from ttw_orchestrator.storage.records import Change, Run, merged
from ttw_orchestrator.storage.writer import Committed, RunWriter, advanced
from ttwcore.contracts.base import BadInput, Refusal


class Deliveries:
    def __init__(self, writer: RunWriter) -> None:
        self._writer = writer
        self._next: dict[str, tuple[list[Change], asyncio.Task[Committed]]] = {}
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def commit(self, run: Run, result: Change) -> Committed:
        """A stale result is left out. Raises Refusal if that leaves nothing."""
        if run.life not in self._next:
            self._next[run.life] = ([], asyncio.create_task(self._commit_next(run)))
        results, committing = self._next[run.life]
        results.append(result)
        return await committing

    async def _commit_next(self, run: Run) -> Committed:
        async with self._turns.setdefault(run.life, asyncio.Lock()):
            results, _ = self._next.pop(run.life)
            try:
                return await self._writer.submit(run, partial(_not_stale, results))
            except BadInput as error:
                raise Refusal("a revision has removed this job's node") from error


def _not_stale(results: list[Change], run: Run) -> Change:
    if len(results) == 1:
        return results[0]
    fresh = []
    for result in results:
        # BadInput: a revision has removed its node.
        with contextlib.suppress(Refusal, BadInput):
            run, _ = advanced(run, result)
            fresh.append(result)
    if not fresh:
        raise Refusal("the board has changed since these jobs were sent")
    return merged(fresh)
