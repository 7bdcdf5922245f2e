"""A reverse proxy that publishes one server under a path, and notes each request outside it."""

import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

from ttwcore import proxies


class FrontDoor(ThreadingHTTPServer):
    def __init__(self, prefix, upstream=None, *, strips=True):
        super().__init__(("127.0.0.1", 0), _Passer)
        self.prefix, self.upstream, self.strips = prefix, upstream, strips
        self.url = f"http://127.0.0.1:{self.server_port}{prefix}"
        self.http = proxies.sync_client(self.url, timeout=60)
        self.outside = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Passer(BaseHTTPRequestHandler):
    def pass_on(self):
        door = self.server
        if not self.path.startswith(door.prefix):
            door.outside.append(self.path)
            return self.send_error(404)
        address = door.upstream + self.path.removeprefix(door.prefix if door.strips else "")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = httpx.Request(self.command, address, content=body, headers=self.headers.items())
        with (
            contextlib.suppress(ConnectionError, httpx.HTTPError),
            contextlib.closing(door.http.send(request, stream=True)) as answer,
        ):
            self.send_response_only(answer.status_code)
            for name, value in answer.headers.multi_items():
                if name != "transfer-encoding":
                    self.send_header(name, value)
            self.end_headers()
            for chunk in answer.iter_raw():
                self.wfile.write(chunk)
        return None

    do_GET = do_POST = pass_on

    def log_message(self, *_):
        pass
