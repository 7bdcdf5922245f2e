"""Fixtures that every area shares."""

import resource
import signal
from collections.abc import Iterator
from contextlib import ExitStack

import psutil
import pytest
from hypothesis import HealthCheck, settings

from testbed.memory import MemoryMesh
from testbed.servers import Servers, docker_runs, running_servers
from testbed.stack import Stack
from ttwcore.mesh.service import spare_the_collector

CAP_BYTES, CAP_S = 2_000_000_000, 300

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Function]) -> None:
    """A file runs on one worker, and so do all the tests that need the models to be loaded.

    Groups that start servers go first, so that the quick ones are left to fill the last gaps.
    """
    groups = {
        item: "models" if "model_stack" in item.fixturenames else item.nodeid.partition("::")[0]
        for item in items
    }
    slow = {
        groups[item]
        for item in items
        if {"stack", "model"} & {*(m.name for m in item.iter_markers())}
    }
    items.sort(key=lambda item: (groups[item] != "models", groups[item] not in slow))
    for item in items:
        item.add_marker(pytest.mark.xdist_group(groups[item]))
    spare_the_collector()


@pytest.fixture
def capped() -> Iterator[None]:
    """For faults that once exhausted the machine: one that comes back fails only its test."""
    limits = resource.getrlimit(resource.RLIMIT_DATA)
    most = psutil.Process().memory_info().data + CAP_BYTES
    resource.setrlimit(resource.RLIMIT_DATA, (most, limits[1]))
    handler = signal.signal(signal.SIGALRM, lambda *_: pytest.fail(f"it took over {CAP_S} s"))
    signal.alarm(CAP_S)
    yield
    signal.alarm(0)
    signal.signal(signal.SIGALRM, handler)
    resource.setrlimit(resource.RLIMIT_DATA, limits)


@pytest.fixture(scope="session")
def memory_mesh() -> Iterator[MemoryMesh]:
    """The API and its workers in this process, on instinct. Prefer it to `stack`."""
    with MemoryMesh() as mesh:
        yield mesh


@pytest.fixture(scope="module")
def servers(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Servers]:
    """NATS and Redis with no service on them, for one module."""
    with running_servers(tmp_path_factory.mktemp("servers")) as running:
        yield running


@pytest.fixture(scope="session")
def stack(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Stack]:
    """Every service, on instinct. It is shared: a test that kills or scales starts its own."""
    with ExitStack() as opened:
        # Without Docker, `ttw up` starts the servers itself, as it does for a player.
        servers = running_servers(tmp_path_factory.mktemp("servers")) if docker_runs() else None
        env = opened.enter_context(servers).env if servers else None
        yield opened.enter_context(Stack(tmp_path_factory.mktemp("stack"), env=env))


@pytest.fixture(scope="session")
def model_stack(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Stack]:
    """Every service, on the `local` council, with its models loaded."""
    with Stack(tmp_path_factory.mktemp("model-stack"), council="local") as running:
        running.wait_for_engines()
        yield running
