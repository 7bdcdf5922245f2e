"""Creating, forking, importing, exporting, listing and deleting runs."""

import asyncio

from ttw_orchestrator.jobs.owed import budget_spent
from ttw_orchestrator.jobs.pipeline import JobPipeline
from ttw_orchestrator.jobs.workers import WorkerRegistry
from ttw_orchestrator.runs import creation
from ttw_orchestrator.runs.access import RunAccess
from ttw_orchestrator.runs.catalogue import ScenarioCatalogue
from ttw_orchestrator.runs.hearing import Hearing
from ttw_orchestrator.runs.quota import Quota
from ttw_orchestrator.storage.archive import Archive
from ttw_orchestrator.storage.records import Once, Run
from ttw_orchestrator.storage.repository import RunRepository
from ttwcore.contracts.api import Created, NewFork, NewRun, RunList
from ttwcore.contracts.base import Refusal
from ttwcore.engines.council import Council
from ttwcore.run.export import Export
from ttwcore.run.header import Setup


class RunLifecycle:
    """An `address` is whom the quota counts. The operator has none, and is not counted."""

    def __init__(
        self,
        council: Council,
        runs: RunRepository,
        archive: Archive,
        pipeline: JobPipeline,
        workers: WorkerRegistry,
        access: RunAccess,
        quota: Quota,
        scenarios: ScenarioCatalogue,
        hearing: Hearing,
    ) -> None:
        self._council, self._runs, self._archive = council, runs, archive
        self._scenarios, self._hearing = scenarios, hearing
        self._pipeline, self._workers, self._access, self._quota = pipeline, workers, access, quota

    async def create(self, request: NewRun, once: Once | None, address: str | None) -> Created:
        if first := await self._created_before(once, address):
            return first
        earlier = None
        if request.resume:
            earlier = await self._access.for_player(request.resume.id, request.resume.token)
        setup, export = await asyncio.to_thread(
            creation.new_run, request, self._council, self._scenarios, earlier
        )
        if earlier:
            kept = await self._runs.texts(earlier.id, creation.carried_refs(export.header))
            export = export.model_copy(update={"texts": export.texts | kept})
        return await self._install(setup, export, once)

    async def fork(
        self, parent: Run, request: NewFork, once: Once | None, address: str | None
    ) -> Created:
        if first := await self._created_before(once, address):
            return first
        whole = await self._archive.export(parent)
        return await self._install(*creation.new_fork(request, parent, whole, self._council), once)

    async def import_run(self, export: Export, once: Once | None) -> Created:
        if first := await self._archive.recall(once):
            return first
        return await self._install(*await asyncio.to_thread(creation.imported, export), once)

    async def export(self, run: Run, *, for_operator: bool) -> Export:
        if run.state.setup.terms and not (for_operator or run.state.finished):
            mend = "finish the story, or use the operator's token"
            raise Refusal(f"an export reveals the deck and the creatures' secrets; {mend}")
        return await self._archive.export(run)

    async def page(self, after: str | None, limit: int) -> RunList:
        return await self._archive.page(after, limit)

    async def delete(self, run: Run) -> None:
        await self._archive.delete(run)

    async def _created_before(self, once: Once | None, address: str | None) -> Created | None:
        """A repeat costs no quota."""
        if address is not None:
            self._quota.check_open()
        first = await self._archive.recall(once)
        if first is None and address is not None:
            self._quota.take(address)
        return first

    async def _install(self, setup: Setup, export: Export, once: Once | None) -> Created:
        created = await self._archive.install(setup, export, once, self._council.turn_deadline_s)
        run, engines = await self._runs.load(created.id), set(export.header.cast.values())
        self._pipeline.advance(run)
        if setup.terms:
            engines.add(self._council.narrator_engine)
        if setup.terms and setup.terms.rules.talk and not run.state.finished:
            engines |= {self._council.talks_for(one, run.header.cast) for one in run.header.cast}
            self._hearing.wake()
        if not (run.state.finished or budget_spent(self._council, run)):
            await self._workers.wake(engines)
        return created
