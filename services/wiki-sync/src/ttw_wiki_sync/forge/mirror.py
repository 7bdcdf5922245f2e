"""The mirror's one worker. Its backlog is its own, so a forge that is away holds up no page."""

import asyncio
import itertools
import logging
import time
from datetime import UTC, datetime
from typing import Any

import httpx
from cachetools import TTLCache

from ttw_wiki_sync.backlog import Backlog, backoff_s
from ttw_wiki_sync.folder import Stamps
from ttw_wiki_sync.forge.client import Forge, ForgeFault
from ttw_wiki_sync.forge.markers import marker_of
from ttw_wiki_sync.forge.reconciler import Reconciler
from ttw_wiki_sync.forge.repository import Repository, open_repository, register_webhook
from ttw_wiki_sync.runs import Runs
from ttw_wiki_sync.settings import WikiSettings
from ttwcore.client import ApiError
from ttwcore.mesh.internal import RunGone

log = logging.getLogger(__name__)

RUNS_REMEMBERED, REMEMBERED_S = 128, 3600
CLOCK_SKEW_S = 300


class Mirror:
    def __init__(self, settings: WikiSettings, runs: Runs) -> None:
        assert settings.forge_url and settings.forge_repo and settings.forge_token
        url, repo = settings.forge_url, settings.forge_repo
        self._settings, self._runs = settings, runs
        self._forge = Forge(url, repo, settings.forge_token.get_secret_value())
        self._stamps = Stamps(settings.data_dir / "wiki-sync" / "mirror", f"{url} {repo}")
        self._looked = settings.data_dir / "wiki-sync" / "looked"
        self._reconcilers: TTLCache[str, Reconciler] = TTLCache(RUNS_REMEMBERED, REMEMBERED_S)
        self._backlog = Backlog()
        self._faults: dict[str, str] = {}
        self._opening = asyncio.Lock()
        self._hooked = False

    def status(self) -> dict[str, Any]:
        return {
            "pending": self._backlog.runs(),
            "faults": self._faults,
            "writes": self._forge.writes,
        }

    def changed(self, run_id: str, version: int) -> None:
        if not self._stamps.is_at(run_id, version):
            self._backlog.add(run_id)

    def touched(self, run_id: str) -> None:
        """Somebody did something in the forge. The forge itself is asked what."""
        self._stamps.remove(run_id)
        self._backlog.add(run_id)

    def forget(self, run_id: str) -> None:
        self._reconcilers.pop(run_id, None)
        self._faults.pop(run_id, None)
        self._stamps.remove(run_id)

    async def work(self) -> None:
        while True:
            run_id = await self._backlog.take()
            try:
                finished = await self._pass(run_id)
            except RunGone:
                self.forget(run_id)
                finished = True
            except Exception as error:
                expected = isinstance(error, ForgeFault | ApiError | httpx.HTTPError | OSError)
                delay = self._backlog.failed(run_id)
                self._faults[run_id] = str(error) or repr(error)
                message = "could not mirror %s: %s; trying again in %d s"
                log.warning(message, run_id, self._faults[run_id], delay, exc_info=not expected)
                await asyncio.sleep(error.retry_after_s if isinstance(error, ForgeFault) else 0)
                continue
            self._faults.pop(run_id, None)
            self._backlog.done(run_id)
            if not finished:
                self._backlog.add(run_id)

    async def watch(self) -> None:
        """Finds what people did while the webhook could not be delivered."""
        seen: set[tuple[object, ...]] = set()
        while True:
            await self._open()
            try:
                seen = await self._look_around(seen)
            except Exception as error:
                odd = not isinstance(error, ForgeFault | OSError)
                log.warning("could not look for changes in the forge: %s", error, exc_info=odd)
            await asyncio.sleep(self._settings.forge_poll_s)

    async def _look_around(self, seen: set[tuple[object, ...]]) -> set[tuple[object, ...]]:
        now, found = time.time(), set[tuple[object, ...]]()
        last = self._looked.stat().st_mtime if self._looked.exists() else now
        since = datetime.fromtimestamp(last - CLOCK_SKEW_S, UTC).isoformat(timespec="seconds")
        for issue in await self._forge.every("/issues", state="all", since=since):
            sight = tuple(issue[name] for name in ("id", "updated_at", "state", "comments"))
            found.add(sight)
            if sight not in seen and (marker := marker_of(issue["body"])):
                self.touched(marker.run)
        self._looked.parent.mkdir(parents=True, exist_ok=True)
        self._looked.touch()
        return found

    async def _pass(self, run_id: str) -> bool:
        repository = await self._open()
        operator = self._settings.operator_token
        token = operator.get_secret_value() if operator else None
        reconciler = self._reconcilers.get(run_id) or Reconciler(
            run_id, self._runs, token, self._backlog.has_due
        )
        self._reconcilers[run_id] = reconciler
        if (shown := await reconciler.look()) is None:
            return True
        finished = await reconciler.reconcile(repository, shown)
        # A run that was asked for again meanwhile stays unstamped, in case of a crash.
        if finished and not self._backlog.is_waiting(run_id) and run_id in self._reconcilers:
            self._stamps.set(run_id, shown.version)
        return finished

    async def _open(self) -> Repository:
        """Waits for a usable repository, with one backoff however many runs are waiting."""
        async with self._opening:
            for failures in itertools.count(1):
                try:
                    repository = await open_repository(self._forge)
                    await self._hook()
                except Exception as error:
                    # Whatever answers at that address, the local wiki must go on.
                    known = error if isinstance(error, ForgeFault) else None
                    self._faults["forge"] = str(known or "TTW_FORGE_URL does not answer as a forge")
                    delay = max(backoff_s(failures), known.retry_after_s if known else 0)
                    message = "%s; trying again in %d s"
                    log.warning(message, self._faults["forge"], delay, exc_info=not known)
                    await asyncio.sleep(delay)
                else:
                    break
        self._faults.pop("forge", None)
        return repository

    async def _hook(self) -> None:
        url, secret = self._settings.webhook_url, self._settings.forge_webhook_secret
        if url and secret and not self._hooked:
            try:
                await register_webhook(self._forge, url, secret.get_secret_value())
            except ForgeFault as fault:
                if fault.status not in (403, 404, 422):
                    raise
                log.warning("the repository's admin must add the webhook; polling until then")
            self._hooked = True
