"""Stands before Gitea, and is as strict as Forgejo is known to be. Its pages are very short."""

import contextlib
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

from ttwcore import proxies

PAGE_SIZES = {"issues": 3, "dependencies": 1, "milestones": 3}
# All that the mirror may call, under /api/v1/repos/{owner}/{repo}.
SHARED_CALLS = re.compile(
    r"GET (|/assignees|/teams|/collaborators(/[^/]+(/permission)?)?"
    r"|/contents/.+|/git/refs/.+|/wiki/page/[^/]+)"
    r"|GET /pulls/\d+(/reviews(/\d+/comments)?)?"
    r"|(GET|POST) /(labels|hooks|milestones|issues|issues/\d+/(comments|dependencies))"
    r"|POST /(contents|pulls|wiki/new|issues/\d+/labels)"
    r"|PATCH /(milestones/\d+|issues/(comments/)?\d+|wiki/page/[^/]+)"
    r"|DELETE /(hooks/\d+|issues/(comments/)?\d+|issues/\d+/(dependencies|labels/\d+))"
    r"|DELETE /wiki/page/[^/]+"
)


def objection(call, body):
    if not SHARED_CALLS.fullmatch(call):
        return "is not known to work in both forges"
    for file in body.get("files", ()):
        if file["operation"] not in ("create", "update", "delete"):
            return "uses an operation that only Gitea has"
        if file["operation"] != "create" and not file.get("sha"):
            return "changes a file without its sha"
    if not all(isinstance(label, int) for label in body.get("labels", ())):
        return "names a label, where an id is needed"
    if "/wiki/" in call and body and not body.get("title"):
        return "would rename a wiki page to `unnamed`"
    return None


class Relay(ThreadingHTTPServer):
    def __init__(self, forge):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.upstream = proxies.sync_client(forge["url"], base_url=forge["url"], timeout=180)
        self.access = forge | {"url": f"http://127.0.0.1:{self.server_port}"}
        self.calls, self.objections = [], []
        self.flowing = threading.Event()
        self.flowing.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.flowing.set()
        self.shutdown()
        self.server_close()

    @contextlib.contextmanager
    def hanging(self):
        """The forge takes calls, and answers none."""
        self.flowing.clear()
        try:
            yield
        finally:
            self.flowing.set()


class _Handler(BaseHTTPRequestHandler):
    def relay(self):
        server, url = self.server, httpx.URL(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        call = f"{self.command} {url.path.removeprefix('/api/v1/repos/' + server.access['repo'])}"
        server.calls.append(call)
        server.flowing.wait()
        if "limit" in url.params and (size := PAGE_SIZES.get(url.path.rpartition("/")[2])):
            url = url.copy_set_param("limit", size)
        if fault := objection(call, json.loads(body or "{}")):
            server.objections.append(f"{call} {fault}")
            return self.answer(httpx.Response(422, text=fault))
        headers = {
            "Authorization": self.headers["Authorization"],
            "Content-Type": "application/json",
        }
        try:
            response = server.upstream.request(self.command, url, content=body, headers=headers)
        except httpx.TransportError:
            response = httpx.Response(502)
        return self.answer(response)

    do_GET = do_POST = do_PATCH = do_PUT = do_DELETE = relay

    def answer(self, response):
        with contextlib.suppress(ConnectionError):
            self.send_response(response.status_code)
            self.send_header("Content-Length", str(len(response.content)))
            if total := response.headers.get("X-Total-Count"):
                self.send_header("X-Total-Count", total)
            self.end_headers()
            self.wfile.write(response.content)

    def log_message(self, *_):
        pass
