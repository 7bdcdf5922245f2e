"""Clients that repeat each request under its key until it is answered, and remember the answers."""

import contextlib
import random
import threading
import time
import uuid
from collections.abc import Callable

import httpx

from bench.chaos.scripts import STUCK_S, Acknowledged, Ask, Script
from ttwcore import client as api


class Client:
    def __init__(self, apis: list[str], token: str, seed: int) -> None:
        self._replicas = [api.Client(url, token, timeout_s=60) for url in apis]
        self._random = random.Random(seed)
        self.retries = 0

    def call(self, method: str, path: str, body: object = None) -> httpx.Response:
        """On either orchestrator, until one gives an answer that is final."""
        key, give_up = str(uuid.uuid4()), time.monotonic() + STUCK_S
        while time.monotonic() < give_up:
            replica = self._random.choice(self._replicas)
            try:
                response = replica.request(method, f"/v1/runs{path}", key=key, json=body)
                if response.status_code not in (429, 503):
                    return response
            except api.Unreachable:
                pass
            self.retries += 1
            time.sleep(0.1)
        raise TimeoutError(f"{method} {path} is stuck")

    def follow(self, script: Script) -> None:
        answer = None
        with contextlib.suppress(StopIteration):
            while True:
                if isinstance(asked := script.send(answer), Ask):
                    answer = self.call(asked.method, asked.path, asked.body)
                else:
                    time.sleep(asked)


class Player(threading.Thread):
    def __init__(self, client: Client, script: Callable[[list[Acknowledged]], Script]) -> None:
        super().__init__(daemon=True)
        self._client, self._script = client, script
        self.runs: list[Acknowledged] = []
        self.failure: str | None = None

    def run(self) -> None:
        try:
            self._client.follow(self._script(self.runs))
        except Exception as error:
            self.failure = failure_of(error)


def failure_of(error: Exception) -> str:
    if isinstance(error, httpx.HTTPStatusError):
        return f"{error.request.url.path}: {error.response.text}"
    return repr(error)
