"""A run's long texts, by hash. A fork shares them with its parent, and outlives it.

Forking freezes the parent's own texts into a layer, which both runs then hold. Each writes its
later texts to a hash of its own, so neither ever sees the other's. A layer goes with its
last holder.
"""

import secrets
from collections.abc import Iterable

from ttw_orchestrator.storage import keys
from ttw_orchestrator.storage.batch import Batch
from ttw_orchestrator.storage.keys import keys_of
from ttw_orchestrator.storage.store import Fields, Store
from ttwcore.contracts.base import text_ref
from ttwcore.run.header import FORMAT_VERSION

HOLDERS = "holders"
PAGE = 500


def add_texts(batch: Batch, run_id: str, texts: Iterable[str]) -> None:
    key = keys_of(run_id).texts
    for text in set(texts):
        batch.do("HSETNX", key, text_ref(text), text)


class RunTexts:
    """A read takes the run's own hash first and its layers second, so a fork in between is safe."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def find(self, run_id: str, refs: Iterable[str]) -> dict[str, str]:
        """Those of the texts that the run has."""
        wanted = set(refs) - {HOLDERS}
        found = await self._among(keys_of(run_id).texts, wanted)
        if len(found) < len(wanted):
            for name in await self._layers(run_id):
                found |= await self._among(keys.layer(name), wanted - found.keys())
        return found

    async def every(self, run_id: str) -> Fields:
        found = await self._whole(keys_of(run_id).texts)
        for name in await self._layers(run_id):
            found |= await self._whole(keys.layer(name))
        found.pop(HOLDERS.encode(), None)
        return found

    async def share(self, batch: Batch, parent_id: str, fork_id: str) -> None:
        at, layers = keys_of(parent_id), await self._held(batch, parent_id)
        for name in layers:
            batch.do("HINCRBY", keys.layer(name), HOLDERS, 1)
        if await self._store.field_count(at.texts):
            layers.insert(0, secrets.token_hex(8))
            batch.do("HSET", at.texts, HOLDERS, 2)
            batch.do("RENAME", at.texts, keys.layer(layers[0]))
        for run_id in (parent_id, fork_id):
            # An older release must refuse the run, since it would not find these texts.
            batch.put(keys_of(run_id).head, layers=" ".join(layers), format=FORMAT_VERSION)

    async def release(self, batch: Batch, run_id: str) -> None:
        for name in await self._held(batch, run_id):
            batch.do("RELEASE", keys.layer(name), HOLDERS)

    async def _held(self, batch: Batch, run_id: str) -> list[str]:
        """The run's layers, which must still be these when the batch is written."""
        layers = await self._layers(run_id)
        batch.expect(keys_of(run_id).head, "layers", " ".join(layers))
        return layers

    async def _layers(self, run_id: str) -> list[str]:
        """The newest first."""
        [names] = await self._store.fields(keys_of(run_id).head, ["layers"])
        return (names or b"").decode().split()

    async def _among(self, key: str, refs: set[str]) -> dict[str, str]:
        wanted = sorted(refs)
        found: dict[str, str] = {}
        for start in range(0, len(wanted), PAGE):
            page = wanted[start : start + PAGE]
            pairs = zip(page, await self._store.fields(key, page), strict=True)
            found |= {ref: text.decode() for ref, text in pairs if text is not None}
        return found

    async def _whole(self, key: str) -> Fields:
        cursor, found = await self._store.some_fields(key, 0)
        while cursor:
            cursor, page = await self._store.some_fields(key, cursor)
            found |= page
        return found
