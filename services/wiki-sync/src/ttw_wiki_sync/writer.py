"""Keeps each run's local pages current: soon after a notice, and at once for a reader."""

import asyncio
import itertools
import logging
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import httpx
from cachetools import TTLCache

from ttw_wiki_sync.backlog import Backlog, backoff_s
from ttw_wiki_sync.folder import Stamps, WikiFolder
from ttw_wiki_sync.forge.mirror import Mirror
from ttw_wiki_sync.pages.renderer import PageRenderer, Shown
from ttw_wiki_sync.runs import REMEMBERED_S, RUN_ID, RUNS_REMEMBERED, Runs
from ttw_wiki_sync.settings import WikiSettings
from ttwcore._board_pages.addresses import Addresses
from ttwcore._board_pages.writer import WikiPage
from ttwcore.client import ApiError
from ttwcore.contracts.jobs import Notice
from ttwcore.mesh.internal import RunGone

log = logging.getLogger(__name__)

# A run that never falls quiet is still written this often, in quiet spells.
LONGEST_WAIT = 10


@dataclass
class _Written:
    renderer: PageRenderer = field(default_factory=lambda: PageRenderer(Addresses()))
    shown: Shown | None = None
    pages: dict[str, WikiPage] = field(default_factory=dict)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class PageWriter:
    def __init__(self, settings: WikiSettings, runs: Runs, mirror: Mirror | None) -> None:
        self._runs, self._mirror, self._quiet_s = runs, mirror, settings.wiki_quiet_s
        self._folder = WikiFolder(settings.data_dir / "wiki")
        self._stamps = Stamps(settings.data_dir / "wiki-sync" / "pages")
        # A folder that nobody chose may also hold the runs of another stack.
        self._owns_the_folder = "data_dir" in settings.model_fields_set
        self._in_use: WeakValueDictionary[str, _Written] = WeakValueDictionary()
        self._recent: TTLCache[str, _Written] = TTLCache(RUNS_REMEMBERED, REMEMBERED_S)
        self.backlog = Backlog()
        self.caught_up = False

    async def notice(self, notice: Notice) -> None:
        """Only notes the run. If the process dies with it unwritten, `catch_up` finds it."""
        if not RUN_ID.fullmatch(notice.run):
            return
        if notice.run not in self._recent and not notice.deleted:
            self._stamps.owe(notice.run)
        quiet_s = 0 if notice.deleted else self._quiet_s
        self.backlog.add(notice.run, quiet_s, quiet_s * LONGEST_WAIT)

    async def page(self, run_id: str, path: str) -> WikiPage | None:
        """As the run stands now, whatever the state of the disk. Raises RunGone."""
        return (await self._write(run_id, path, for_a_reader=True)).get(path)

    async def work(self) -> None:
        while True:
            run_id = await self.backlog.take()
            try:
                await self._write(run_id, "index")
            except RunGone:
                pass
            except Exception as error:
                expected = isinstance(error, httpx.HTTPError | OSError)
                delay = self.backlog.failed(run_id)
                message = "could not write the wiki of %s (%r); trying again in %d s"
                log.warning(message, run_id, error, delay, exc_info=not expected)
                continue
            self.backlog.done(run_id)

    async def catch_up(self) -> None:
        """Finds what changed, or was deleted, while no process was following."""
        for failures in itertools.count(1):
            try:
                for run_id in await self._known_runs():
                    await self._check(run_id)
            except (ApiError, httpx.HTTPError, OSError) as error:
                log.info("could not catch up yet: %r", error)
                await asyncio.sleep(min(backoff_s(failures), 5))
            else:
                self.caught_up = True
                return

    async def rebuild(self, only: str | None) -> list[str]:
        """Has the runs compared in full, on disk and in the forge, trusting nothing remembered."""
        run_ids = [only] if only else await self._known_runs()
        for run_id in run_ids:
            async with self._written(run_id).lock:
                self._forget(run_id)
            self._stamps.set(run_id, 0)
            self.backlog.add(run_id)
        return run_ids

    async def _known_runs(self) -> list[str]:
        known = [run_id async for run_id in self._runs.listed()]
        if self._owns_the_folder:
            known += [*self._stamps.runs(), *self._folder.runs()]
        return list(dict.fromkeys(known))

    async def _check(self, run_id: str) -> None:
        try:
            version, mirrored = await self._runs.head(run_id)
        except RunGone:
            self.backlog.add(run_id)
            return
        if not (self._stamps.is_at(run_id, version) and self._folder.holds(run_id)):
            self.backlog.add(run_id)
        elif mirrored and self._mirror:
            self._mirror.changed(run_id, version)

    def _written(self, run_id: str) -> _Written:
        written = self._recent[run_id] = self._in_use.setdefault(run_id, _Written())
        return written

    async def _write(
        self, run_id: str, path: str, *, for_a_reader: bool = False
    ) -> dict[str, WikiPage]:
        written = self._written(run_id)
        async with written.lock:
            try:
                run = await self._runs.current(run_id)
                stale = written.shown is None or written.shown.version != run.version
                if stale:
                    written.shown = await self._runs.show(run, "patron", written.shown)
            except RunGone:
                await self._discard(run_id)
                raise
            assert written.shown is not None
            if run.mirror and self._mirror and not for_a_reader:
                self._mirror.changed(run_id, written.shown.version)
            wanted = path if path in written.pages else "index"
            if not (self._folder.holds(run_id) and self._folder.holds(run_id, wanted)):
                written.pages = {}
            if not stale and written.pages:
                return written.pages
            before, written.pages = written.pages, {}
            pages = await asyncio.to_thread(written.renderer.pages, written.shown)
            try:
                await asyncio.to_thread(self._folder.write, run_id, pages, before)
                self._stamps.set(run_id, written.shown.version)
            except OSError:
                if not for_a_reader:
                    raise
                self.backlog.add(run_id)
            else:
                written.pages = pages
            return pages

    async def _discard(self, run_id: str) -> None:
        if RUN_ID.fullmatch(run_id):
            self._forget(run_id)
            await asyncio.to_thread(self._folder.remove, run_id)
            self._stamps.remove(run_id)

    def _forget(self, run_id: str) -> None:
        if written := self._in_use.get(run_id):
            written.shown, written.pages, written.renderer = None, {}, PageRenderer(Addresses())
        self._runs.forget(run_id)
        if self._mirror:
            self._mirror.forget(run_id)
