"""Any replica finishes what is owed, from the replies that are stored."""

from concurrent.futures import CancelledError, ThreadPoolExecutor

import pytest

from testbed.board_api import BoardClient
from testbed.memory import MemoryMesh, fake_mesh
from testbed.player import Player, ok
from testbed.stack import wait_for
from ttw_orchestrator.jobs import sweeper
from ttwcore.mesh._memory import MemoryBus


@pytest.fixture
def mesh(tmp_path):
    with fake_mesh(tmp_path, narrator="instinct") as own:
        yield own


def play(http, player, key=None):
    headers = {"Authorization": f"Bearer {player.token}", "Idempotency-Key": key or ""}
    return http.post(f"/v1/runs/{player.id}/turns", headers=headers)


def held_turn(mesh, pool, player, key=None):
    mesh.fake.hang()
    turn = pool.submit(play, mesh.http, player, key)
    wait_for(lambda: len(mesh.fake.requests) == 5, "the calls")
    return turn


def test_a_turn_whose_orchestrator_died_closes_unasked_and_no_call_is_made_again(mesh):
    player = Player(mesh)
    with ThreadPoolExecutor() as pool:
        turn = held_turn(mesh, pool, player, "k")
        with mesh.without("orchestrator"), pytest.raises(CancelledError):
            turn.result()
    mesh.fake.released.set()
    wait_for(lambda: player.events("turn_closed"), "the sweeper")
    assert ok(play(mesh.http, player, "k"))["turn"] == player.view()["turn"] == 1
    assert [row["outcome"] for row in player.traces()] == ["valid"] * 5
    assert len(mesh.fake.requests) == 5


@pytest.mark.parametrize(("key", "status"), [("k", 200), ("another", 409)])
def test_a_second_replica_joins_an_open_turn_and_it_closes_once(mesh, key, status):
    mesh.start("orchestrator:2")
    player = Player(mesh)
    with ThreadPoolExecutor() as pool:
        first = held_turn(mesh, pool, player, "k")
        heard = []
        mesh.call(overhear_jobs(mesh, heard))
        second = pool.submit(play, mesh.http_of("orchestrator:2"), player, key)
        wait_for(lambda: heard, "the second replica to ask for the same job")
        mesh.fake.released.set()
        assert (first.result().status_code, second.result().status_code) == (200, status)
    assert len(player.events("turn_closed")) == 1 and len(mesh.fake.requests) == 5


async def overhear_jobs(mesh, heard):
    bus = MemoryBus(mesh.bus, ack_wait_s=1)
    await bus.subscribe("ttw.job.>", lambda subject, _: heard.append(subject))


def test_board_work_that_nobody_answers_fails_with_its_reason(tmp_path):
    with fake_mesh(tmp_path, work_deadline_s=0.2) as mesh:
        mesh.kill("creature-worker:fake")
        failed = BoardClient(mesh).work("hex_1", "rif")
        assert failed["failure"] == "no worker of the engine fake answered before the deadline"


def test_a_run_that_is_left_alone_past_its_time_to_live_is_deleted(monkeypatch):
    monkeypatch.setattr(sweeper, "SWEEP_S", 0.05)
    with MemoryMesh(run_ttl_days=0.2 / sweeper.DAY) as mesh:
        player = Player(mesh)
        assert wait_for(lambda: player.get().status_code == 404, "the run to expire")
