"""The wood's board jobs. They commit with the turn, in node order, so speed decides nothing."""

import asyncio
import contextlib
import time
from dataclasses import replace

from cachetools import TTLCache

from ttw_orchestrator.jobs.haulage import Haul, Haulage
from ttw_orchestrator.storage.records import Change, Run
from ttw_orchestrator.storage.store import Store
from ttw_orchestrator.storage.writer import Plan, RunWriter, advanced
from ttwcore.contracts.base import Refusal
from ttwcore.engines.council import Council
from ttwcore.run.inputs import CloseTurn

CURATION_S = 15
OPEN_TURNS = 4096


class BoardTurns:
    def __init__(self, haulage: Haulage, council: Council, store: Store, writer: RunWriter) -> None:
        self._haulage, self._store, self._writer = haulage, store, writer
        self._curation_s = min(CURATION_S, council.turn_deadline_s)
        # Entries expire, because another replica may be the one to close the turn.
        self._working: TTLCache[tuple[str, int], asyncio.Task[Haul]] = TTLCache(
            OPEN_TURNS, 2 * council.turn_deadline_s
        )

    def follow(self, run: Run) -> None:
        """The units set to work as the turn opens, while the creatures are still trading."""
        key = (run.salt, run.state.snapshot.turn)
        if run.opening and run.state.owed and key not in self._working:
            fetching = self._haulage.fetch(run, run.state.owed, run.opening.deadline)
            self._working[key] = asyncio.create_task(fetching)

    async def prepare(self, run: Run, plan: Plan) -> Plan:
        """Adds to a turn's close its work, and the curations that the close will call for."""
        if not (run.opening and run.state.snapshot.board.hexes) or not _closes(plan(run)):
            return plan
        self.follow(run)
        working = self._working.pop((run.salt, run.state.snapshot.turn), None)
        work = await working if working else Haul()

        def with_work(latest: Run) -> Change:
            change = plan(latest)
            closing = change.inputs[0].model_copy(update={"results": tuple(work.results)})
            return replace(change, inputs=[closing], traces=[*change.traces, *work.traces])

        # Without these, a hex that unlocks now would take a second turn to enter.
        curated = (await self._curations(advanced(run, with_work(run))[0])).change()

        def with_curations(latest: Run) -> Change:
            change = with_work(latest)
            inputs, traces = [*change.inputs, *curated.inputs], [*change.traces, *curated.traces]
            return replace(change, inputs=inputs, traces=traces)

        return with_curations

    async def curate(self, run: Run) -> Run:
        """Between turns: settles what a command has asked of the curator."""
        if run.state.snapshot.wood and not run.opening:
            haul = await self._curations(run)
            if haul.results:
                with contextlib.suppress(Refusal):
                    await self._writer.submit(run, lambda _: haul.change())
        return self._store.newest(run)

    async def _curations(self, run: Run) -> Haul:
        jobs = [job for job in run.state.owed if job.origin]
        return await self._haulage.fetch(run, jobs, time.time() + self._curation_s)


def _closes(change: Change) -> bool:
    return any(isinstance(entry, CloseTurn) for entry in change.inputs)
