"""A repeated request gets the first answer, even if the first is committed while it looks."""

import asyncio

import pytest

from testbed.memory import MemoryMesh
from testbed.player import Player, ok
from ttw_orchestrator.storage.repository import RunRepository

LINE = {"target": "pip", "text": "What a splendid tail"}


@pytest.mark.parametrize(("route", "body"), [("talk", LINE), ("autopilot", {})])
def test_a_repeat_that_is_overtaken_by_its_twin_is_not_refused(route, body, monkeypatch):
    with MemoryMesh() as mesh:
        mesh.start("orchestrator:2")
        player, recall, twins = Player(mesh, seed=1), RunRepository.recall, []
        for _ in range(2):
            ok(player.post("/talk", LINE))

        def send(replica):
            headers = {"Authorization": f"Bearer {player.token}", "Idempotency-Key": "k"}
            path = f"/v1/runs/{player.id}/{route}"
            return mesh.http_of(replica).post(path, json=body, headers=headers)

        async def overtaken(runs, run_id, once):
            monkeypatch.undo()
            missed = await recall(runs, run_id, once)
            twins.append(await asyncio.to_thread(send, "orchestrator:2"))
            await runs.load(run_id)
            return missed

        monkeypatch.setattr(RunRepository, "recall", overtaken)
        assert ok(send("orchestrator")) == ok(twins[0])
