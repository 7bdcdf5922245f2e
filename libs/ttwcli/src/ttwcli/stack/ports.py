"""Ports for a stack. Whatever already holds a port is never contacted."""

import fcntl
import ipaddress
import json
import secrets
import socket
from pathlib import Path
from typing import Self

from ttwcli.stack.folders import cache_dir, write_private
from ttwcore.contracts.base import BadInput, Refusal

LOOPBACK = "127.0.0.1"
# Below the range of outgoing connections, so none takes a port while its owner restarts.
SPARE = range(20000, 32000)


def _bind(host: str, port: int) -> None:
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as trial:
        trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        trial.bind((host, port))


def check_host(host: str) -> str:
    """The numeric address that `--host` names, which must be one of this machine's."""
    address = LOOPBACK if host.strip().lower() == "localhost" else host.strip().strip("[]")
    mend = "give an IP address of this machine, such as 127.0.0.1, or 0.0.0.0 for all of them"
    try:
        _bind(str(ipaddress.ip_address(address)), 0)
    except ValueError as error:
        raise BadInput(f"--host: {host!r} is not an IP address; {mend}") from error
    except OSError as error:
        raise BadInput(f"--host: cannot listen on {address} ({error.strerror}); {mend}") from error
    return address


def http_url(host: str, port: int) -> str:
    """Where a program on this machine reaches a service bound to `host`."""
    if ipaddress.ip_address(host).is_unspecified:
        host = "::1" if ":" in host else LOOPBACK
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class Ports:
    """Prefers a name's port of the last start, then its default, then any that is free."""

    def __init__(self, memory: Path, *, use_defaults: bool = True) -> None:
        self._memory = memory
        self._use_defaults = use_defaults
        try:
            self._last = {str(k): int(v) for k, v in json.loads(memory.read_bytes()).items()}
        except (OSError, ValueError, TypeError, AttributeError):
            self._last = {}
        self._taken: set[int] = set()

    def __enter__(self) -> Self:
        # Byte N is locked while a stack has port N: stacks that start together cannot collide.
        self._claims = (cache_dir() / "ports.lock").open("ab")
        return self

    def __exit__(self, *_: object) -> None:
        self._claims.close()

    def take(self, name: str, default: int | None = None, host: str = LOOPBACK) -> int:
        wished = [self._last.get(name), default if self._use_defaults else None]
        for port in [*wished, *(secrets.choice(SPARE) for _ in range(200))]:
            if port and self._claim(port, host):
                self._taken.add(port)
                self._last[name] = port
                write_private(self._memory, json.dumps(self._last))
                return port
        raise Refusal(f"no free port was found for {name} on {host}")

    def _claim(self, port: int, host: str) -> bool:
        try:
            # macOS lets a bind to one address pass beside a listener on all, so try both.
            for address in (host, "0.0.0.0"):
                _bind(address, port)
            fcntl.lockf(self._claims, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, port)
        except (OSError, OverflowError):
            return False
        return port not in self._taken
