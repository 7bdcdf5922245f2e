"""Writes a model's replies side by side, so that its weights are read once for all of them."""

import contextlib
import logging
import queue
import threading
from concurrent.futures import Future, InvalidStateError
from pathlib import Path

from ttwcli._serving.chat import ChatRequest, Vocabulary
from ttwcli._serving.decoder import Decoder
from ttwcli._serving.draft import ReplyDraft
from ttwcore.contracts.chat import Completion, Profile

log = logging.getLogger(__name__)

CACHED_TOKENS, LEAST_SLOTS = 4096, 2
PAGE = 256
"""A long prompt is read so many tokens at a time, which bounds the memory that it takes."""


class Batcher:
    """A reply joins between two steps, and leaves when it is whole or its future is cancelled."""

    def __init__(self, folder: Path, profile: Profile, threads: int) -> None:
        slots = max(LEAST_SLOTS, CACHED_TOKENS // profile.context)
        self._decoder, self._profile = Decoder(folder, profile.context, slots, threads), profile
        self._vocabulary = Vocabulary(folder, self._decoder.vocabulary)
        self._waiting: queue.SimpleQueue[ReplyDraft] = queue.SimpleQueue()
        self._drafts: list[ReplyDraft] = []
        """By slot, with no gaps."""
        threading.Thread(target=self._work, daemon=True).start()

    def submit(self, request: ChatRequest) -> Future[Completion]:
        draft = ReplyDraft(request, self._vocabulary, self._profile, self._decoder.context)
        self._waiting.put(draft)
        return draft.done

    def _work(self) -> None:
        while True:
            try:
                self._admit() if self._has_one_to_admit() else self._step()
                self._release()
            except Exception as error:
                log.exception("a step failed, and its replies with it")
                while self._drafts:
                    with contextlib.suppress(InvalidStateError):
                        self._drafts.pop().done.set_exception(error)

    def _has_one_to_admit(self) -> bool:
        has_room = len(self._drafts) < self._decoder.slots
        return not self._drafts or (has_room and not self._waiting.empty())

    def _admit(self) -> None:
        self._drafts.append(draft := self._waiting.get())
        while not (draft.result or draft.done.cancelled()):
            page = draft.tokens[draft.read : draft.read + PAGE]
            logits = self._decoder.run(len(self._drafts) - 1, [page], [draft.read])
            draft.read += len(page)
            if draft.read == len(draft.tokens):
                draft.choose(logits[0])
                return

    def _step(self) -> None:
        tokens = [[draft.tokens[draft.read]] for draft in self._drafts]
        rows = self._decoder.run(0, tokens, [draft.read for draft in self._drafts])
        for draft, logits in zip(self._drafts, rows, strict=True):
            draft.read += 1
            if draft.read == len(draft.tokens):
                draft.choose(logits)

    def _release(self) -> None:
        for slot, draft in reversed(list(enumerate(self._drafts))):
            if draft.result:
                with contextlib.suppress(InvalidStateError):
                    draft.done.set_result(draft.result)
            if draft.done.done() and (last := self._drafts.pop()) is not draft:
                self._decoder.move(len(self._drafts), slot, last.read)
                self._drafts[slot] = last
