"""`make up` in a fresh clone, with an empty cache, a proxy set, and no apt-get on the PATH.

The proxy runs here and passes each connection on, so it sees which hosts are asked for. NATS comes
from a release archive on a local server, under a name that only the proxy knows. That archive is
packed around this machine's own nats-server, so the makers' archive is not fetched.

Run it as `python -m bench.bare_machine`, after the game has been started once.
"""

import hashlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from testbed.outside import ProxyServer, release_archive
from testbed.player import Player
from testbed.stack import START_LIMIT_S, clean_env, ttw, wait_for
from ttwcli.stack.programs import NATS
from ttwcli.stack.stackfile import read_stack
from ttwcore import proxies

ARCHIVE_HOST = "archive.invalid"
LEFT_OUT = ("apt", "dpkg", "nats-server", "redis-server")


def bare_path(folder: Path) -> str:
    """One folder, with a link to every program on the PATH but those left out."""
    folder.mkdir()
    for place in map(Path, os.get_exec_path()):
        for program in place.glob("*"):
            link = folder / program.name
            if not (program.name.startswith(LEFT_OUT) or link.is_symlink()):
                link.symlink_to(program)
    return str(folder)


@contextmanager
def serving(archive: bytes) -> Iterator[int]:
    """Gives the port."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.end_headers()
            self.wfile.write(archive)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port
        server.shutdown()


def plays_a_turn(clone: Path, data: Path, env: dict[str, str]) -> bool:
    flags = f"ARGS=--council=instinct --free-ports --data-dir={data}"
    with subprocess.Popen(["make", "up", flags], cwd=clone, env=env, process_group=0) as make:
        try:
            started = (data / "stack.json").exists
            wait_for(lambda: started() or make.poll() is not None, "`make up`", START_LIMIT_S)
            if not started():
                return False
            turn: int = Player(read_stack(data)).turn()["turn"]
            return turn == 1 and ttw("doctor", "--data-dir", data, env=env).returncode == 0
        finally:
            if make.poll() is None:
                os.killpg(make.pid, signal.SIGINT)


def main() -> None:
    if not (nats_server := NATS.find()):
        sys.exit("there is no nats-server to pack; run `make up` once")
    archive = release_archive(nats_server.read_bytes())
    source = f"http://{ARCHIVE_HOST}/nats.tar.gz#sha256={hashlib.sha256(archive).hexdigest()}"
    with (
        tempfile.TemporaryDirectory() as scratch,
        serving(archive) as port,
        ProxyServer(lambda *to: ("127.0.0.1", port) if to[0] == ARCHIVE_HOST else to) as proxy,
    ):
        folder = Path(scratch)
        subprocess.run(["git", "clone", "--quiet", ".", folder / "clone"], check=True)
        machine = {
            **dict.fromkeys(("http_proxy", "https_proxy"), f"http://{proxy.address}"),
            **dict.fromkeys(("no_proxy", "NO_PROXY"), ""),
            "PATH": bare_path(folder / "bin"),
            "TTW_CACHE_DIR": str(folder / "cache"),
            "TTW_NATS_ARCHIVE": source,
        }
        played = plays_a_turn(folder / "clone", folder / "data", clean_env(machine))
    local = sum(proxies.is_loopback(f"http://{host}") for host in proxy.asked)
    print(f"played a turn, and `ttw doctor` passed: {played}")
    print(f"through the proxy: {len(proxy.asked)} connections, of which {local} to loopback")
    print(f"the archive came through the proxy: {ARCHIVE_HOST in proxy.asked}")
    sys.exit(not played or local > 0)


if __name__ == "__main__":
    main()
