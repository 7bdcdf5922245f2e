"""Drives a board through the public API, and an endpoint that stands in for a user's own."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

import httpx

from tests.support.boards import SOURCES, example
from tests.support.stack import Stack, wait_for


class BoardClient:
    def __init__(self, stack: Stack, **body: Any) -> None:
        self.stack = stack
        body = body or {"scenario": "workshop", "board": example(), "sources": SOURCES}
        made = httpx.post(f"{stack.api}/v1/runs", json=body, timeout=60)
        assert made.status_code == 201, made.text
        self.id, self.token = made.json()["id"], made.json()["token"]

    def call(self, method: str, path: str, once: str | None = None, **body: Any) -> httpx.Response:
        headers = {"Authorization": f"Bearer {self.token}"} | (
            {"Idempotency-Key": once} if once else {}
        )
        url = f"{self.stack.api}/v1/runs/{self.id}{path}"
        return httpx.request(method, url, headers=headers, json=body or None, timeout=120)

    def post(self, path: str, **body: Any) -> Any:
        response = self.call("POST", path, **body)
        assert response.is_success, response.text
        return response.json()

    def view(self) -> Any:
        return self.call("GET", "/board").raise_for_status().json()

    def traces(self) -> list[Any]:
        return [json.loads(line) for line in self.call("GET", "/traces").text.splitlines()]

    def pause(self) -> Any:
        return wait_for(lambda: self.view()["pauses"], "a pause", 240)[0]

    def work(self, node: str, unit: str, *choices: str) -> Any:
        self.post("/board/assignments", unit=unit, node=node)
        return self.finish(node, *choices)

    def finish(self, node: str, *choices: str) -> Any:
        for choice in choices:
            self.post(f"/board/pauses/{self.pause()['id']}", choice=choice)
        wait_for(lambda: self.view()["nodes"][node]["unit"] is None, f"{node} to be left", 240)
        return self.view()["nodes"][node]


class Endpoint:
    """Answers every chat request, unless `status` is set or `gate` is cleared."""

    def __init__(self) -> None:
        self.prompts: list[str] = []
        self.status, self.gate = 200, threading.Event()
        self.gate.set()
        endpoint = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                self.reply(200, {"data": [{"id": "mine"}]})

            def do_POST(self) -> None:
                asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                endpoint.prompts.append(asked["messages"][-1]["content"])
                endpoint.gate.wait(120)
                text = f"```\nNote {len(endpoint.prompts)} on state.\n```"
                if "response_format" in asked:
                    text = '{"choice": "Vue", "reason": "It is \\u001b[31msmall."}'
                self.reply(endpoint.status, {"choices": [{"message": {"content": text}}]})

            def reply(self, status: int, body: object) -> None:
                self.send_response(status)
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

            def log_message(self, *_: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.gate.set()
        self._server.shutdown()
        self._server.server_close()
