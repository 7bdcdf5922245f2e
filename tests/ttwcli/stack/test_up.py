import os
import signal
from pathlib import Path

import httpx
import pytest

from testbed.stack import Stack, alive, only, ttw, wait_for
from ttwcli.stack.probes import answers
from ttwcli.stack.stackfile import NoStack, read_stack

pytestmark = pytest.mark.stack
WORKER = "creature-worker:instinct"


def call(stack: Stack, method: str, path: str, **options) -> dict:
    headers = {"Authorization": f"Bearer {stack.operator_token}"}
    url = f"{stack.api}/v1/runs{path}"
    return (
        httpx.request(method, url, headers=headers, timeout=60, **options).raise_for_status().json()
    )


def new_run(stack: Stack) -> str:
    return call(stack, "POST", "", json={"seed": 7})["id"]


def play(stack: Stack, run: str) -> dict:
    return call(stack, "POST", f"/{run}/turns", json={})


@pytest.fixture(scope="module")
def mesh(tmp_path_factory):
    args = only("orchestrator", "creature-worker")
    with Stack(tmp_path_factory.mktemp("mesh"), args=args) as stack:
        yield stack


def test_every_service_runs_and_the_pages_answer(stack):
    names = {process["name"] for process in stack.info["processes"]}
    assert {"nats", "redis", "orchestrator", WORKER, "narrator", "console"} <= names
    assert stack.info["forge"] is None
    assert httpx.get(stack.info["console"], timeout=60).status_code == 200


def test_a_second_stack_on_the_folder_is_refused(mesh):
    before = mesh.info
    done = ttw("up", "--council=instinct", "--data-dir", mesh.data_dir)
    assert done.returncode == 2
    assert "already running" in done.stderr
    assert mesh.info == before


def test_a_killed_service_is_restarted_and_the_run_goes_on(mesh):
    run, killed = new_run(mesh), {name: mesh.pid(name) for name in ("orchestrator", WORKER)}
    for pid in killed.values():
        os.kill(pid, signal.SIGKILL)
    wait_for(lambda: all(mesh.pid(name) != pid for name, pid in killed.items()), "the restarts")
    wait_for(lambda: answers(f"{mesh.api}/readyz"), "the orchestrator")
    assert play(mesh, run)["turn"] == 1
    assert "orchestrator was ended by signal 9" in mesh.output()


def test_scale_adds_and_retires_workers(mesh):
    def scale(count: int) -> None:
        done = ttw("scale", "Instinct", str(count), env={"TTW_DATA_DIR": str(mesh.data_dir)})
        assert (done.returncode, len(mesh.pids(WORKER))) == (0, count), done.stderr
        wait_for(lambda: mesh.engines()["instinct"]["workers"] == count, f"{count} workers")

    before = len(mesh.family())
    scale(2)
    scale(1)
    wait_for(lambda: len(mesh.family()) == before, "the retired worker to end")
    assert play(mesh, new_run(mesh))["turn"] == 1


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("owl", "2"), "no engine is called 'owl'; use instinct"),
        (("instinct", "-1"), "N: must be from 0 to 64"),
    ],
)
def test_scale_refuses_what_it_cannot_do(mesh, args, message):
    done = ttw("scale", *args, "--data-dir", mesh.data_dir)
    assert done.returncode == 2
    assert message in done.stderr


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=lambda how: how.name)
def test_no_process_outlives_the_stack_and_the_next_continues_the_run(mesh, how):
    run = new_run(mesh)
    digest, api, token = play(mesh, run)["digest"], mesh.api, mesh.operator_token
    family = mesh.family()
    if mesh.stop(how) == 0:
        assert list(filter(alive, family)) == []
        assert not (mesh.data_dir / "stack.json").exists()
    else:
        assert how == signal.SIGKILL
        wait_for(lambda: not any(map(alive, family)), "the reaper to end them all")
    with pytest.raises(NoStack, match="no stack is running"):
        read_stack(mesh.data_dir)
    mesh.start()
    assert (mesh.api, mesh.operator_token) == (api, token)
    assert call(mesh, "GET", f"/{run}")["digest"] == digest
    assert play(mesh, run)["turn"] == 2


def test_the_next_start_ends_what_survived_the_reaper(tmp_path: Path):
    with Stack(tmp_path, args=only()) as stack:
        supervisor, *others = stack.family()
        servers = [each for each in others if each.pid in (stack.pid("nats"), stack.pid("redis"))]
        supervisor.suspend()
        for reaper in set(others) - set(servers):
            reaper.kill()
        stack.stop(signal.SIGKILL)
        survivors = list(map(alive, servers))
        stack.start()
        assert survivors == [True, True]
        assert not any(map(alive, servers))


def test_sigterm_in_the_middle_of_start_up_leaves_nothing(tmp_path: Path):
    stack = Stack(tmp_path, args=only("console", "orchestrator")).launch()
    try:
        wait_for((tmp_path / "logs" / "orchestrator.log").exists, "the services to be launched")
        family = stack.family()
    finally:
        status = stack.stop(signal.SIGTERM)
    assert (status, list(filter(alive, family))) == (0, [])
