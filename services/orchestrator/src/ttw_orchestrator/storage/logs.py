"""Reads a run's events, traces and narration."""

import asyncio
import zlib
from collections import defaultdict
from collections.abc import AsyncIterator
from typing import Any

import orjson

from ttw_orchestrator.storage.keys import keys_of
from ttw_orchestrator.storage.records import Run
from ttw_orchestrator.storage.repository import RunRepository
from ttw_orchestrator.storage.store import Store
from ttwcore._speech.recap import recap
from ttwcore.contracts.narration import Narration, Scene
from ttwcore.run.export import with_texts
from ttwcore.wording.ticker import by_ticker

TRACE_PAGE = 50
RECAP_TURNS = 30
"""Of a longer chapter, only the end is recapped."""


class Logs:
    def __init__(self, store: Store, runs: RunRepository, *, model_narrates: bool) -> None:
        """Unless a model narrates, the ticker is made when it is read, and nothing is stored."""
        self._store, self._runs, self._model_narrates = store, runs, model_narrates

    async def events(self, run_id: str, after: int, limit: int) -> list[bytes]:
        """Each as JSON. An event's `seq` is its place in the list, from 1."""
        return await self._store.items(keys_of(run_id).events, after, after + limit - 1)

    async def public_events(self, run_id: str, after: int, limit: int) -> list[dict[str, Any]]:
        """Without `seq`, whose gaps would count the Patron's secrets."""
        events = map(orjson.loads, await self.events(run_id, after, limit))
        return [{k: v for k, v in one.items() if k != "seq"} for one in events if one["public"]]

    async def traces(self, run_id: str, last: int | None = None) -> AsyncIterator[dict[str, Any]]:
        """Every row, or those of the `last` few commits."""
        key = keys_of(run_id).traces
        start = 0 if last is None else max(0, await self._store.item_count(key) - last)
        while page := await self._store.items(key, start, start + TRACE_PAGE - 1):
            rows = [row for packed in page for row in orjson.loads(zlib.decompress(packed))]
            refs = {message["ref"] for row in rows for message in row["messages"]}
            texts = await self._runs.texts(run_id, refs)
            if len(texts) < len(refs):
                return  # The run was deleted under the reader.
            for row in rows:
                yield with_texts(row, texts)
            start += len(page)

    async def scenes(self, run: Run, first: int, last: int) -> list[Scene]:
        """The public events of closed turns, from `first` to `last`. Every Scene is built here."""
        if first > last:
            return []
        marks = await self._store.items(keys_of(run.id).marks, first - 1, last)
        if len(marks) < 2:
            return []
        start, end = (int(mark.split()[1]) for mark in (marks[0], marks[-1]))
        by_turn = defaultdict(list)
        for event in await self.public_events(run.id, start, end - start):
            by_turn[event["turn"]].append(event)
        subjects = run.state.setup.terms.rules.subjects if run.state.setup.terms else {}
        return [
            Scene(turn=turn, events=tuple(by_turn[turn]), subjects=subjects)
            for turn in range(first, first + len(marks) - 1)
        ]

    def settled(self, run: Run) -> int:
        """How many turns have their final words."""
        return run.narrated if self._model_narrates else run.state.snapshot.turn

    async def narration(self, run: Run, after: int, limit: int) -> list[Narration]:
        """The ticker stands in for what the narrator has yet to write, so no turn is ever blank."""
        turns = range(after + 1, min(run.state.snapshot.turn, after + limit) + 1)
        if not turns:
            return []
        stored = await self._store.fields(keys_of(run.id).narration, [str(n) for n in turns])
        entries = {
            n: Narration.model_validate_json(one)
            for n, one in zip(turns, stored, strict=True)
            if one
        }
        if missing := [turn for turn in turns if turn not in entries]:
            pending = {"pending": self._model_narrates}
            for scene in await self.scenes(run, missing[0], missing[-1]):
                entries.setdefault(scene.turn, by_ticker(scene).model_copy(update=pending))
                await asyncio.sleep(0)
        return [await self._with_recap(run, entries[turn]) for turn in sorted(entries)]

    async def _with_recap(self, run: Run, told: Narration) -> Narration:
        """A recap is made when it is read, so a story of any release has one for each chapter."""
        terms = run.state.setup.terms
        length = terms.rules.story.chapter_turns if terms else 1
        is_last = run.state.finished and told.turn == run.state.snapshot.turn
        if told.turn % length and not is_last:
            return told
        first = max(told.turn - (told.turn - 1) % length, told.turn - RECAP_TURNS + 1)
        return told.model_copy(update={"recap": recap(await self.scenes(run, first, told.turn))})
