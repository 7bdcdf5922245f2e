"""Loopback traffic never goes through a proxy, and other traffic does."""

from urllib.parse import urlsplit

import pytest

from testbed.fake_engine import FakeEngine
from testbed.outside import ProxyServer
from ttwcore import proxies
from ttwcore.contracts.base import BadInput
from ttwcore.engines.client import ChatClient
from ttwcore.engines.council import Engine


@pytest.fixture
def proxy(monkeypatch):
    """Whatever host it is asked for, it connects to its fake engine."""
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    with FakeEngine() as fake:
        port = urlsplit(fake.url).port
        with ProxyServer(lambda *_: ("127.0.0.1", port)) as server:
            server.engine_port = port
            yield server


async def models_at(url):
    client = ChatClient(Engine(model="m", url=url), "")
    try:
        return await client.models(30)
    finally:
        await client.aclose()


@pytest.mark.parametrize(
    ("variable", "scheme"),
    [
        ("HTTP_PROXY", "http"),
        ("all_proxy", "http"),
        ("ALL_PROXY", "socks5"),
        ("ALL_PROXY", "socks5h"),
    ],
)
async def test_only_an_engine_on_another_host_is_reached_by_the_proxy(
    proxy, monkeypatch, variable, scheme
):
    monkeypatch.setenv(variable, f"{scheme}://{proxy.address}")
    for host in ("localhost", "LOCALHOST", "127.0.0.1", "engine.invalid"):
        assert await models_at(f"http://{host}:{proxy.engine_port}/v1") == ["fake"]
    assert proxy.asked == ["engine.invalid"]


def test_loopback_is_known_however_it_is_written():
    here = (
        "localhost.",
        "wood.localhost",
        "127.8.0.2",
        "127.1",
        "[::1]",
        "[::ffff:127.0.0.1]",
        "0.0.0.0",
    )
    elsewhere = ("localhost.invalid", "notlocalhost", "127.0.0.1.invalid", "192.0.2.1")
    assert [host for host in (*here, *elsewhere) if proxies.is_loopback(f"http://{host}:1")] == [
        *here
    ]


def test_a_proxy_that_cannot_be_read_is_named_and_does_not_touch_loopback(proxy, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "socks4://user:hush@127.0.0.1:1")
    proxies.sync_client("http://localhost:1").close()
    with pytest.raises(BadInput, match="ALL_PROXY") as fault:
        proxies.sync_client("http://engine.invalid")
    assert "hush" not in str(fault.value)


def test_other_libraries_and_programs_are_told_the_same_rule():
    env, without = {"ALL_PROXY": "socks://127.0.0.1:1", "NO_PROXY": "wood.invalid"}, {}
    proxies.spare_loopback(env)
    proxies.spare_loopback(without)
    assert (env["ALL_PROXY"], without) == ("socks5://127.0.0.1:1", {})
    assert env["no_proxy"] == env["NO_PROXY"] == "wood.invalid,localhost,127.0.0.1,::1"
