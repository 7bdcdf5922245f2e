import socket

import pytest

from ttwcli.stack.ports import Ports, check_host, http_url


def test_a_taken_default_gives_way_and_its_holder_is_not_contacted(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as holder, Ports(tmp_path / "ports") as ports:
        default = holder.getsockname()[1]
        assert ports.take("api", default) != default
        holder.setblocking(False)
        with pytest.raises(BlockingIOError):
            holder.accept()


def test_a_free_default_is_used_once_and_remembered(tmp_path):
    with Ports(tmp_path / "other") as ports:
        default = ports.take("any")
    with Ports(tmp_path / "ports") as ports:
        first = ports.take("api", default), ports.take("wiki", default)
    assert first[0] == default != first[1]
    with Ports(tmp_path / "ports") as ports:
        assert (ports.take("wiki", default), ports.take("api")) == first[::-1]


def test_a_damaged_memory_is_ignored(tmp_path):
    (tmp_path / "ports").write_text("[1, 2")
    with Ports(tmp_path / "ports") as ports:
        assert ports.take("api") > 1024


def test_a_service_on_every_address_is_reached_by_loopback():
    assert http_url(check_host("0.0.0.0"), 1) == "http://127.0.0.1:1"
    assert http_url(check_host("Localhost"), 1) == "http://127.0.0.1:1"
    assert http_url("::", 1) == "http://[::1]:1"
