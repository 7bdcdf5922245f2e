"""What other services read of a run, and the texts that they store with it."""

from collections.abc import Sequence
from typing import Any

from ttw_orchestrator.errors import Problem
from ttw_orchestrator.jobs.owed import budget_spent
from ttw_orchestrator.storage.logs import Logs
from ttw_orchestrator.storage.records import Run
from ttw_orchestrator.storage.repository import RunRepository
from ttwcore.contracts.narration import Scenes
from ttwcore.engines.council import Council
from ttwcore.minds import narrator

SCENES_PAGE = 50
EVENTS_PAGE = 2000


class ServiceRequests:
    def __init__(self, council: Council, runs: RunRepository, logs: Logs) -> None:
        self._council, self._runs, self._logs = council, runs, logs

    async def scenes(self, run: Run, after: int, turn: int | None) -> Scenes:
        """The scene of `turn`, or else a page of those past `after` or past what is narrated."""
        first, latest = turn or (after or self._logs.settled(run)) + 1, run.state.snapshot.turn
        last = min(latest, turn or first + SCENES_PAGE - 1)
        before = max(0, first - 1 - narrator.RECORD)
        return Scenes(
            scenes=tuple(await self._logs.scenes(run, first, last)),
            latest=latest,
            engine=self._council.narrator_engine,
            budget_spent=budget_spent(self._council, run),
            benched=narrator.is_losing(await self._logs.narration(run, before, first - 1 - before)),
        )

    async def public_view(self, run: Run, after: int) -> dict[str, Any]:
        count = max(0, min(EVENTS_PAGE, run.events - after))
        return {
            "scenario": run.header.scenario,
            "mirror": run.is_mirrored,
            "version": run.version,
            "turn": run.state.snapshot.turn,
            "finished": run.state.finished,
            "events": await self._logs.public_events(run.id, after, count) if count else [],
            "cursor": after + count,
            "more": after + count < run.events,
        }

    async def store_texts(self, run: Run, texts: Sequence[str]) -> list[str]:
        return await self._runs.store_texts(run, texts)

    async def texts(self, run: Run, refs: Sequence[str]) -> dict[str, str]:
        texts = await self._runs.texts(run.id, refs)
        if texts.keys() != set(refs):
            raise Problem(404, "the run has no such text")
        return texts
