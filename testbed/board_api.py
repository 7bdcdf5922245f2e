"""Drives a board through the public API."""

import json
from typing import Any

import httpx

from testbed.boards import SOURCES, example
from testbed.fake_engine import completion
from testbed.player import client_of, ok
from testbed.stack import Stack, wait_for


class BoardClient:
    def __init__(self, stack: Stack, **body: Any) -> None:
        self.stack = stack
        body = body or {"scenario": "workshop", "board": example(), "sources": SOURCES}
        made = client_of(stack.api).request("POST", "/v1/runs", json=body)
        assert made.status_code == 201, made.text
        self.id, self.token = made.json()["id"], made.json()["token"]

    def call(self, method: str, path: str, once: str | None = None, **body: Any) -> httpx.Response:
        client = client_of(self.stack.api).with_token(self.token)
        return client.request(method, f"/v1/runs/{self.id}{path}", key=once, json=body or None)

    def post(self, path: str, **body: Any) -> Any:
        return ok(self.call("POST", path, **body))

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


def noting(body: Any) -> Any:
    """For a `FakeEngine`: it advises Vue, and otherwise writes a line in a code fence."""
    advice = '{"choice": "Vue", "reason": "It is \\u001b[31msmall."}'
    return completion(advice if "response_format" in body else "```\nA note on state.\n```")
