import pytest

from testbed.servers import running_servers
from ttwcli.stack import probes
from ttwcli.stack.forge_check import forge_fault


@pytest.mark.stack
def test_the_servers_for_tests_answer(tmp_path):
    with running_servers(tmp_path, forge=True) as servers:
        assert probes.nats_fault(servers.nats_url) is None
        assert probes.redis_fault(servers.redis_url) is None
        assert forge_fault(servers.forge) is None
        assert servers.env["TTW_FORGE_REPO"] == "patron/wood"
