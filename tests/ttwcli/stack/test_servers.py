import os
import signal
from urllib.parse import urlsplit

import psutil
import pytest
import redis

from testbed.stack import Stack, only, wait_for
from ttwcli.stack import probes

pytestmark = pytest.mark.stack


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("servers") / "a folder, with ü"
    with Stack(folder, args=[*only(), "--host=0.0.0.0"]) as stack:
        yield stack


def test_servers_stay_on_loopback_whatever_the_host(servers):
    for name in ("nats", "redis"):
        sockets = psutil.Process(servers.pid(name)).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_servers_need_their_passwords(servers):
    for name, fault in (("nats", probes.nats_fault), ("redis", probes.redis_fault)):
        url = servers.info["servers"][name]
        assert fault(url) is None
        assert "refused" in fault(f"{name}://127.0.0.1:{urlsplit(url).port}")


def test_secrets_are_in_private_files_and_on_no_command_line(servers):
    secrets = [urlsplit(url).password for url in servers.info["servers"].values()]
    files = [file for file in servers.data_dir.rglob("*") if file.is_file()]
    holders = [file for file in files if any(s.encode() in file.read_bytes() for s in secrets)]
    assert {"stack.json", "credentials.json"} <= {file.name for file in holders}
    assert {file.stat().st_mode & 0o777 for file in holders} == {0o600}
    lines = str([process.cmdline() for process in servers.family()])
    assert not any(secret in lines for secret in secrets)


def test_a_configured_server_is_used_and_not_started(servers, tmp_path):
    urls = servers.info["servers"]
    env = {"TTW_NATS_URL": urls["nats"], "TTW_REDIS_URL": urls["redis"]}
    with Stack(tmp_path, env=env, args=only()) as guest:
        assert (guest.info["processes"], guest.info["servers"]) == ([], urls)


def test_redis_comes_back_from_a_kill_in_mid_write(servers):
    url, pid = servers.info["servers"]["redis"], servers.pid("redis")
    with redis.Redis.from_url(url, decode_responses=True) as client:
        durable = {"appendfsync": "always", "maxmemory-policy": "noeviction"}
        assert client.config_get(*durable) == durable
        client.set("kept", "yes")
        os.kill(pid, signal.SIGSTOP)
        (log,) = servers.data_dir.glob("redis/*/*.incr.aof")
        with log.open("ab") as torn:
            torn.write(b"*1\r\n$5\r\nMULTI\r\n*3\r\n$3\r\nSET\r\n$4\r\nkept\r\n$9\r\nhal")
        os.kill(pid, signal.SIGKILL)
    wait_for(lambda: servers.pid("redis") != pid and not probes.redis_fault(url), "Redis")
    with redis.Redis.from_url(url) as client:
        assert client.get("kept") == b"yes"
