"""The listener: a sentence encoder in this process, or rules where the council has no model."""

import asyncio
import logging
import threading
import time
from concurrent.futures import Future

from ttw_orchestrator.errors import Problem
from ttwcore._hearing import words
from ttwcore._hearing.encoder import EncoderListener, ListenerUnavailable
from ttwcore._hearing.setting import Setting
from ttwcore.contracts.chat import INSTINCT
from ttwcore.contracts.talk import Act

log = logging.getLogger(__name__)

PATIENCE_S = 5
RETRY_S = 300
"""After a failed download, the rules listen for this long before it is tried again."""


class Hearing:
    def __init__(self, *, by_encoder: bool) -> None:
        self._by_encoder = by_encoder
        self._loading: Future[EncoderListener | None] | None = None
        self._tried_at = 0.0

    @property
    def name(self) -> str:
        if self._loading and self._loading.done():
            return listener.name if (listener := self._loading.result()) else INSTINCT
        return "encoder" if self._by_encoder else INSTINCT

    def wake(self) -> None:
        has_failed = self._loading and self._loading.done() and not self._loading.result()
        is_due = self._loading is None or (
            has_failed and time.monotonic() > self._tried_at + RETRY_S
        )
        if self._by_encoder and is_due:
            self._loading, self._tried_at = Future(), time.monotonic()
            self._loading.set_running_or_notify_cancel()
            # A daemon, so that a download never holds up the process's exit.
            threading.Thread(target=_load, args=(self._loading,), daemon=True).start()

    async def hear(self, text: str, setting: Setting) -> tuple[Act, str]:
        """The act, and who heard it."""
        self.wake()
        listener = None
        if self._loading:
            try:
                listener = await asyncio.wait_for(asyncio.wrap_future(self._loading), PATIENCE_S)
            except TimeoutError:
                mend = 'try again, or name the "act" yourself'
                raise Problem(503, f"the listener is waking; {mend}", 2) from None
        if listener is None:
            return words.act_of(text, setting), INSTINCT
        return await asyncio.to_thread(listener.act_of, text, setting), listener.name


def _load(loading: Future[EncoderListener | None]) -> None:
    listener = None
    try:
        listener = EncoderListener.load()
    except ListenerUnavailable as error:
        log.warning("the rule-based listener stands in: %s", error)
    finally:
        loading.set_result(listener)
