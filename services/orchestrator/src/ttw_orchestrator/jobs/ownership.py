"""Whether the request that opened a turn is still waiting for it, on this replica or another."""

import contextlib
import uuid
from collections.abc import Iterator

from ttw_orchestrator.storage.records import Opening, Run
from ttw_orchestrator.storage.repository import RunRepository
from ttwcore.mesh import subjects
from ttwcore.mesh.messaging import MessageBus


class TurnOwnership:
    def __init__(self, bus: MessageBus, runs: RunRepository) -> None:
        self._bus, self._runs = bus, runs
        self.replica = uuid.uuid4().hex
        self._requested: list[str] = []

    async def start(self) -> None:
        await self._bus.subscribe(f"{subjects.ALIVE}.{self.replica}", self._on_inquiry)

    @contextlib.contextmanager
    def owning(self, run: Run) -> Iterator[None]:
        self._requested.append(run.id)
        try:
            yield
        finally:
            self._requested.remove(run.id)

    async def is_owned(self, run: Run, opening: Opening) -> bool:
        if opening.owner == self.replica:
            return run.id in self._requested or self._runs.newest(run).opening != opening
        return bool(await self._bus.request(f"{subjects.ALIVE}.{opening.owner}", run.id.encode()))

    def _on_inquiry(self, _: str, run_id: bytes) -> bytes:
        return b"yes" if run_id.decode() in self._requested else b""
