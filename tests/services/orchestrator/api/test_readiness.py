"""/readyz and the metrics say the same of a mesh that cannot play."""

import re
import shutil
from types import SimpleNamespace

import pytest
from redis import exceptions

from testbed.memory import MemoryMesh
from testbed.player import Player
from testbed.stack import wait_for
from ttw_orchestrator.runs import readiness
from ttwcore.contracts.jobs import Job
from ttwcore.mesh import subjects
from ttwcore.mesh._memory import MemoryBus
from ttwcore.mesh._outages import DAMAGE_MARK, MB, Cause, Outage

pytestmark = pytest.mark.usefixtures("capped")


@pytest.fixture(scope="module")
def mesh(tmp_path_factory):
    with MemoryMesh(watched_dir=tmp_path_factory.mktemp("watched")) as running:
        running.wait_for_engines()
        yield running


@pytest.fixture(autouse=True)
def disk(monkeypatch):
    monkeypatch.setattr(readiness, "GAP_S", 0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    return (usage := SimpleNamespace(free=10_000 * MB))


def told(mesh):
    """The status of /readyz, the causes in the metrics, and the words of /readyz."""
    ready, metrics = mesh.http.get("/readyz"), mesh.http.get("/metrics").text
    assert f"ttw_ready {ready.is_success:.1f}" in metrics
    causes = re.findall(r'^ttw_outage\{cause="(\w+)"\} 1', metrics, re.MULTILINE)
    return ready.status_code, causes, ready.json().get("detail")


def refusing(error):
    async def write(_):
        raise error

    return write


def test_a_bus_that_stores_nothing_refuses_turns_and_plays_none_on_instinct(mesh, monkeypatch):
    player = Player(mesh)
    with monkeypatch.context() as patch:
        patch.setattr(MemoryBus, "outage", Outage(Cause.BUS_DISK))
        assert told(mesh) == (503, ["bus_disk"], Cause.BUS_DISK.value)
        refusal = player.post("/turns", {})
        assert refusal.status_code == 503 and "too little disk" in refusal.text
    assert told(mesh) == (200, [], None) and player.turn()["turn"] == 1


@pytest.mark.parametrize(
    ("error", "cause", "words"),
    [
        (exceptions.ConnectionError("Error 111 at 10.0.0.9:6379"), "store_down", "be reached"),
        (exceptions.ResponseError("MISCONF Errors writing to the AOF"), "store_refuses", "disk"),
    ],
)
def test_a_redis_that_takes_no_write_is_named_but_not_its_address(
    mesh, monkeypatch, error, cause, words
):
    player = Player(mesh)
    monkeypatch.setattr(mesh.store, "write", refusing(error))
    status, causes, detail = told(mesh)
    assert (status, causes) == (503, [cause]) and words in detail and "6379" not in detail
    assert player.post("/turns", {}).json()["detail"].startswith(detail)


def test_a_redis_that_cannot_read_its_file_is_called_damaged(mesh, monkeypatch):
    monkeypatch.setattr(mesh.store, "write", refusing(exceptions.ConnectionError()))
    (mark := mesh.settings.watched_dir / DAMAGE_MARK).touch()
    found = told(mesh)
    mark.unlink()
    assert found[:2] == (503, ["store_damaged"])


@pytest.mark.parametrize(("free", "status", "cause"), [(300, 200, "low"), (20, 503, "full")])
def test_a_disk_is_reported_before_a_write_fails(mesh, disk, free, status, cause):
    disk.free = free * MB
    found = told(mesh)
    assert found[:2] == (status, [f"disk_{cause}"]) and f"({free} MB free)" in found[2]


def test_jobs_that_no_narrator_takes_are_reported(mesh, monkeypatch):
    async def send():
        async with mesh.bus.connect(mesh.settings, "test") as bus:
            await bus.store(subjects.NARRATOR.subject, Job(id="a", run="a", deadline=0), "a")

    monkeypatch.setattr(readiness, "STALLED_S", 0)
    with mesh.without("narrator"):
        mesh.call(send())
        assert told(mesh) == (200, ["queue_stalled"], f"{Cause.QUEUE_STALLED.value} (narrator)")
    wait_for(lambda: mesh.http.get("/readyz").json() == {"status": "ok"}, "the narrator")


def test_a_mesh_whose_workers_have_gone_is_not_ready_but_one_that_awaits_them_is(mesh):
    with mesh.without("creature-worker:instinct"):
        assert told(mesh)[:2] == (503, ["no_workers"])
        mesh.kill("orchestrator")
        mesh.start("orchestrator")
        assert told(mesh) == (200, ["no_worker"], "an engine has no worker (instinct)")
    wait_for(lambda: mesh.http.get("/readyz").json() == {"status": "ok"}, "the worker")
