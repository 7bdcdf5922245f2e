"""Loads the sentence encoder when the first job needs it, and does without it if it must."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future

from ttwcore.contracts.base import plain_line
from ttwcore.minds.work._curating.meaning import Encoder

PATIENCE_S, RETRY_S = 60.0, 60.0
BY_WORDS = "The curator ranked by words alone, because its sentence encoder {}."
log = logging.getLogger(__name__)


def _load() -> Encoder:
    from ttwcore._ranking_encoder import RankingEncoder

    return RankingEncoder()


class EncoderSupply:
    def __init__(self, load: Callable[[], Encoder] = _load) -> None:
        self._load = load
        self._loading: Future[Encoder | str] | None = None
        self._tried_at = 0.0

    async def by(self, deadline: float) -> tuple[Encoder | None, list[str]]:
        """The encoder, or a note that says why there is none. It leaves time to do without."""
        loading = self._loading
        has_failed = loading and loading.done() and isinstance(loading.result(), str)
        if loading is None or (has_failed and time.monotonic() > self._tried_at + RETRY_S):
            loading = self._loading = Future()
            self._tried_at = time.monotonic()
            loading.set_running_or_notify_cancel()
            # A daemon, so that a download never holds up the process's exit.
            threading.Thread(target=self._fill, args=(loading,), daemon=True).start()
        patience = min(self._tried_at + PATIENCE_S - time.monotonic(), (deadline - time.time()) / 2)
        if not loading.done():
            await asyncio.wait([asyncio.wrap_future(loading)], timeout=max(patience, 0))
        found = loading.result() if loading.done() else "is still being fetched"
        return (None, [BY_WORDS.format(found)]) if isinstance(found, str) else (found, [])

    def _fill(self, loading: Future[Encoder | str]) -> None:
        try:
            loading.set_result(self._load())
        except Exception as error:
            # The hub, the disk and the runtime each have errors of their own.
            log.warning("the word-based curator stands in: %s", plain_line(str(error), 300))
            loading.set_result("could not be fetched or started; its log has the cause")
