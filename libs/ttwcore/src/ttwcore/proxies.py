"""HTTP clients that follow one rule about proxies.

Traffic to this machine's loopback addresses never goes through a proxy. All other traffic honours
HTTP_PROXY, HTTPS_PROXY, ALL_PROXY and NO_PROXY, and the proxy may be a SOCKS 5 one.
"""

import contextlib
import ipaddress
import os
import re
import socket
import ssl
from collections.abc import Iterator, MutableMapping
from functools import cache
from typing import Any

import httpx

from ttwcore.contracts.base import BadInput

_VARIABLES = ("http_proxy", "https_proxy", "all_proxy", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY")
_CERTIFICATES = ("SSL_CERT_FILE", "SSL_CERT_DIR")
_TRANSPORT_OPTIONS = ("verify", "limits")
# For a request that a redirect brings back to this machine.
_DIRECT = dict.fromkeys(("all://*localhost", "all://127.0.0.1", "all://[::1]"))


def is_loopback(url: str | httpx.URL) -> bool:
    """Whether the URL names this machine, in any of the ways in which that can be written."""
    host = httpx.URL(url).host.rstrip(".")
    if host == "localhost" or host.endswith(".localhost"):
        return True
    try:
        # inet_aton also reads the short forms, such as 127.1.
        address = ipaddress.ip_address(host if ":" in host else socket.inet_aton(host))
    except (ValueError, OSError):
        return False
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


def is_set() -> bool:
    """Whether the environment names a proxy."""
    return any(os.environ.get(name) for name in _VARIABLES)


def spare_loopback(env: MutableMapping[str, str], *hosts: str) -> None:
    """Mends the variables in `env`, so that libraries and child processes keep the same rule."""
    named = [name for name in _VARIABLES if env.get(name)]
    for name in named:
        # GNOME writes socks://, which httpx refuses.
        env[name] = re.sub("^socks://", "socks5://", env[name])
    listed = (env.get("no_proxy") or env.get("NO_PROXY") or "").split(",")
    if named and "*" not in listed:
        direct = dict.fromkeys(filter(None, (*listed, "localhost", "127.0.0.1", "::1", *hosts)))
        env["no_proxy"] = env["NO_PROXY"] = ",".join(direct)


def sync_client(server: str | httpx.URL, **options: Any) -> httpx.Client:
    """An `httpx.Client(**options)` for requests to `server`, which is any URL on that server."""
    with _naming_the_variables():
        return httpx.Client(**_routed(server, options, httpx.HTTPTransport))


def async_client(server: str | httpx.URL, **options: Any) -> httpx.AsyncClient:
    """An `httpx.AsyncClient(**options)` for requests to `server`."""
    with _naming_the_variables():
        return httpx.AsyncClient(**_routed(server, options, httpx.AsyncHTTPTransport))


def _routed(server: str | httpx.URL, options: dict[str, Any], transport: type) -> dict[str, Any]:
    if "transport" in options:
        return options
    options = {"verify": _certificates(*map(os.environ.get, _CERTIFICATES)), **options}
    if not is_loopback(server):
        return {"mounts": _DIRECT, **options}
    # A client that is given a transport reads no proxy variable.
    own = {name: options[name] for name in _TRANSPORT_OPTIONS if name in options}
    return {"transport": transport(**own), **options}


@cache
def _certificates(*_places: str | None) -> ssl.SSLContext:
    """Loading them costs many times more than a request, so clients share them."""
    return httpx.create_ssl_context()


@contextlib.contextmanager
def _naming_the_variables() -> Iterator[None]:
    try:
        yield
    except (ValueError, httpx.InvalidURL):
        # Not chained or quoted, since a proxy's URL may hold a password.
        raise BadInput(
            "HTTP_PROXY, HTTPS_PROXY, ALL_PROXY or NO_PROXY cannot be read; write a proxy as "
            "http://HOST:PORT or socks5://HOST:PORT, and NO_PROXY as host names with commas"
        ) from None
