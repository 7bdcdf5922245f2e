import pytest

from testbed.memory import fake_mesh


@pytest.fixture
def mesh(memory_mesh):
    return memory_mesh


@pytest.fixture
def faked(tmp_path):
    """A mesh of its own, where creatures, units and the narrator sit on a fake engine."""
    with fake_mesh(tmp_path, settings={"ack_wait_s": 0.5}) as own:
        yield own
