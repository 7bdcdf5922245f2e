import json
import secrets

import httpx
import pytest

from testbed.wiki.looking import Watcher
from testbed.wiki.relay import Relay
from testbed.wiki.rig import HTTP, drop_idle_wiki_hooks, forge_stack, mesh_stack


@pytest.fixture(scope="module")
def mesh(tmp_path_factory):
    """The services that make runs. Each test module brings its own wiki-sync."""
    with mesh_stack(tmp_path_factory.mktemp("mesh")) as stack:
        yield stack


@pytest.fixture(scope="module")
def forge(tmp_path_factory):
    with forge_stack(tmp_path_factory.mktemp("forge")) as stack:
        drop_idle_wiki_hooks(stack)
        yield stack


@pytest.fixture(scope="module")
def relay(forge):
    with Relay(forge.info["forge"]) as running:
        yield running


@pytest.fixture(scope="module")
def watcher(forge):
    return Watcher(forge.info["forge"])


@pytest.fixture(scope="module")
def stranger(forge, watcher):
    """Another user, who can read the repository but is no collaborator."""
    login = json.loads((forge.data_dir / "forge" / "login.json").read_text())
    user = {"username": "stranger", "password": secrets.token_hex(), "must_change_password": False}
    admin, user["email"] = (login["user"], login["password"]), "stranger@wood.invalid"
    HTTP.post(f"{watcher.url}/api/v1/admin/users", json=user, auth=admin).raise_for_status()
    HTTP.patch(
        str(watcher.http.base_url).rstrip("/"), json={"private": False}, auth=admin
    ).raise_for_status()
    with httpx.Client(
        base_url=watcher.http.base_url, auth=("stranger", user["password"]), timeout=120
    ) as client:
        yield client
