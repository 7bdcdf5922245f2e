"""Stand-ins on loopback for what lies between a user's machine and the world."""

import contextlib
import io
import select
import socket
import socketserver
import tarfile
import threading
from urllib.parse import urlsplit


def release_archive(program):
    """An archive laid out as NATS's are, around these bytes."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in {"README.md": b"Read me.", "nats-server": program}.items():
            entry = tarfile.TarInfo(f"nats-server-v0-linux-amd64/{name}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


class ProxyServer(socketserver.ThreadingTCPServer):
    """An HTTP and SOCKS 5 proxy on one port. `asked` lists the host of each connection.

    `route` turns the host and port that were asked for into those to connect to.
    """

    daemon_threads = True

    def __init__(self, route):
        super().__init__(("127.0.0.1", 0), _Tunnel)
        self.route, self.asked = route, []
        self.address = f"127.0.0.1:{self.server_address[1]}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Tunnel(socketserver.BaseRequestHandler):
    def handle(self):
        first = self.request.recv(65536)
        host, port, accepted, onward = self._socks() if first[:1] == b"\5" else _http(first)
        self.server.asked.append(host)
        with (
            contextlib.suppress(OSError),
            socket.create_connection(self.server.route(host, port)) as far,
        ):
            self.request.sendall(accepted)
            far.sendall(onward)
            ends = {self.request: far, far: self.request}
            while data := (source := select.select(ends, [], [])[0][0]).recv(65536):
                ends[source].sendall(data)

    def _socks(self):
        self.request.sendall(b"\5\0")
        asked = self.request.recv(512)
        host = asked[5:-2].decode() if asked[3] == 3 else socket.inet_ntoa(asked[4:8])
        return host, int.from_bytes(asked[-2:]), b"\5\0\0\1" + bytes(6), b""


def _http(first):
    method, target, _ = first.split(b" ", 2)
    if method == b"CONNECT":
        address = urlsplit(f"//{target.decode()}")
        return address.hostname, address.port, b"HTTP/1.1 200 OK\r\n\r\n", b""
    address = urlsplit(target.decode())
    return address.hostname, address.port or 80, b"", first
