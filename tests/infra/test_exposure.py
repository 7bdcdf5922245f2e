"""What an operator sets before strangers can reach the API."""

import contextlib

import httpx
import pytest

from testbed.processes import Processes
from testbed.stack import ttw, wait_for
from ttwcli.stack import probes
from ttwcli.stack.ports import Ports

pytestmark = pytest.mark.stack
TOKEN = "an-operator-token-for-tests"
OPERATOR = {"Authorization": f"Bearer {TOKEN}"}


@contextlib.contextmanager
def orchestrator(folder, servers, **settings):
    with Ports(folder / "ports.json") as ports, Processes(folder) as processes:
        port = ports.take("api")
        env = servers.env | {"TTW_DUMMY": "1", "TTW_PORT": str(port), "TTW_OPERATOR_TOKEN": TOKEN}
        processes.start("orchestrator", ["ttw", "serve", "orchestrator"], env | settings)
        processes.wait_for(lambda: probes.answers(f"http://127.0.0.1:{port}/readyz"), "the API")
        with httpx.Client(base_url=f"http://127.0.0.1:{port}/v1/", timeout=60) as api:
            yield api


@pytest.mark.parametrize("service", ["orchestrator", "wiki-sync"])
def test_off_loopback_a_service_refuses_to_start_without_an_operator_token(servers, service):
    done = ttw("serve", service, env=servers.env | {"TTW_HOST": "0.0.0.0", "TTW_DUMMY": "1"})
    assert done.returncode == 78
    assert "TTW_OPERATOR_TOKEN: 0.0.0.0 is not loopback" in done.stderr


def test_a_forwarded_address_is_ignored_unless_its_proxy_is_named(tmp_path, servers):
    with orchestrator(tmp_path, servers, TTW_CREATE_LIMIT="1/hour") as api:
        answers = [api.post("runs", headers={"X-Forwarded-For": f"192.0.2.{n}"}) for n in (1, 2)]
    assert [answer.status_code for answer in answers] == [201, 429]


def test_the_operator_can_close_the_door_and_let_old_runs_expire(tmp_path, servers):
    settings = {"TTW_PUBLIC_RUNS": "false", "TTW_RUN_TTL_DAYS": str(1 / 86400)}
    with orchestrator(tmp_path, servers, **settings) as api:
        refused = api.post("runs")
        assert refused.status_code == 401
        assert "only the operator" in refused.json()["detail"]
        run = api.post("runs", headers=OPERATOR).raise_for_status().json()["id"]
        wait_for(lambda: api.get(f"runs/{run}", headers=OPERATOR).status_code == 404, "expiry")
