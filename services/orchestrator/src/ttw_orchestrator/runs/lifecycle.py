"""Creating, forking, importing, exporting, backing up, restoring, listing and deleting runs."""

import asyncio
from functools import partial

from ttw_orchestrator.aside import apart, in_lane
from ttw_orchestrator.jobs.owed import budget_spent
from ttw_orchestrator.jobs.pipeline import JobPipeline
from ttw_orchestrator.jobs.workers import WorkerRegistry
from ttw_orchestrator.runs import creation, parcels
from ttw_orchestrator.runs.access import RunAccess
from ttw_orchestrator.runs.catalogue import ScenarioCatalogue
from ttw_orchestrator.runs.hearing import Hearing
from ttw_orchestrator.runs.quota import Quota
from ttw_orchestrator.storage.archive import Archive
from ttw_orchestrator.storage.records import Once, Run
from ttw_orchestrator.storage.repository import RunRepository
from ttw_orchestrator.storage.stored import StoredRun, branched, encoded, exported
from ttwcore.contracts.api import Created, NewFork, NewRun, Restored, RunList
from ttwcore.contracts.base import Refusal
from ttwcore.engines.council import Council

WHOLE_RUNS_AT_ONCE = 4


class RunLifecycle:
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
        self._forking, self._exporting = (asyncio.Semaphore(WHOLE_RUNS_AT_ONCE) for _ in range(2))

    async def admit(self, address: str, key: str | None) -> None:
        """Counts a request for a new run or a fork, from its headers. Repeats are counted apart."""
        self._quota.check_open()
        self._quota.take(address, is_repeat=bool(key and await self._archive.has_seen(key)))

    async def create(self, request: NewRun, once: Once | None) -> Created:
        if first := await self._archive.recall(once):
            return first
        earlier = None
        if request.resume:
            earlier = await self._access.for_player(request.resume.id, request.resume.token)
        # A story with no file of its own is quick, and must not queue behind somebody's board.
        is_heavy = request.board or isinstance(request.scenario, dict)
        away = partial(in_lane, creation.weight(request)) if is_heavy else asyncio.to_thread
        setup, export = await away(
            creation.new_run, request, self._council, self._scenarios, earlier
        )
        if earlier:
            kept = await self._runs.texts(earlier.id, creation.carried_refs(export.header))
            export = export.model_copy(update={"texts": export.texts | kept})
        stored = await away(encoded, setup, export) if is_heavy else encoded(setup, export)
        return await self._install(stored, once)

    async def fork(self, parent: Run, request: NewFork, once: Once | None) -> Created:
        if first := await self._archive.recall(once):
            return first
        await self._archive.check_forkable(parent)
        setup = creation.fork_setup(request, parent, self._council)
        async with self._forking:
            parent = self._runs.newest(parent)
            whole = await self._archive.read(parent, texts=False)
            stored = await in_lane(whole.size, branched, whole, setup, request.turn)
            return await self._install(stored, once, parent)

    async def import_run(self, body: bytes, key: str | None) -> Created:
        stored, hashed = await apart(len(body), parcels.imported, body, key is not None)
        once = Once(key=key, body=hashed) if key else None
        return await self._archive.recall(once) or await self._install(stored, once)

    async def export(self, run: Run, *, for_operator: bool) -> bytes:
        if run.state.setup.terms and not (for_operator or run.state.finished):
            mend = "finish the story, or use the operator's token"
            raise Refusal(f"an export reveals the deck and the creatures' secrets; {mend}")
        async with self._exporting:
            stored = await self._archive.read(run)
            return await apart(stored.size, exported, stored)

    async def back_up(self, run: Run) -> bytes:
        stored = await self._archive.read(run, answers=True)
        return await apart(stored.size, parcels.backed_up, run.id, stored)

    async def restore(self, run_id: str, body: bytes) -> Restored:
        """A run that is here already is never replaced, since it may have been played further."""
        stored, digest = await apart(len(body), parcels.restored, run_id, body)
        is_new = await self._archive.restore(run_id, stored)
        run = await self._runs.load(run_id)
        if run.salt != stored.head["salt"]:
            raise Refusal("another run has this id; delete that one first")
        if is_new and self._runs.awaits_jobs(run):
            self._pipeline.advance(run)
        return Restored(id=run_id, turn=int(stored.head["turn"]), digest=digest, written=is_new)

    async def page(self, after: str | None, limit: int) -> RunList:
        return await self._archive.page(after, limit)

    async def delete(self, run: Run) -> None:
        await self._archive.delete(run)

    async def _install(
        self, stored: StoredRun, once: Once | None, parent: Run | None = None
    ) -> Created:
        created = await self._archive.install(stored, once, parent)
        run = await self._runs.load(created.id)
        setup, engines = run.state.setup, set(run.header.cast.values())
        self._pipeline.advance(run)
        if setup.terms:
            engines.add(self._council.narrator_engine)
        if setup.terms and setup.terms.rules.talk and not run.state.finished:
            engines |= {self._council.talks_for(one, run.header.cast) for one in run.header.cast}
            self._hearing.wake()
        if not (run.state.finished or budget_spent(self._council, run)):
            await self._workers.wake(engines)
        return created
