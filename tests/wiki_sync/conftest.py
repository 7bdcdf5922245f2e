import pytest

from tests.wiki_sync.rig import forge_stack, mesh_stack


@pytest.fixture(scope="module")
def mesh(tmp_path_factory):
    """The services that make runs. Each test module brings its own wiki-sync."""
    with mesh_stack(tmp_path_factory.mktemp("mesh")) as stack:
        yield stack


@pytest.fixture(scope="module")
def forge(tmp_path_factory):
    with forge_stack(tmp_path_factory.mktemp("forge")) as stack:
        yield stack
