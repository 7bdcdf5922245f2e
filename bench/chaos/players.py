"""Clients that repeat each request under its key until it is answered, and remember the answers."""

import random
import threading
import time
import uuid
from dataclasses import dataclass, field

import httpx

from testbed.boards import SOURCES, example
from ttwcore import client as api
from ttwcore.contracts.patron import PatronView
from ttwlab import patrons

STUCK_S = 180


@dataclass
class Acknowledged:
    """What the API has promised of one run."""

    id: str
    moves: list[dict] = field(default_factory=list)
    digests: list[str] = field(default_factory=list)
    worked: list[str] = field(default_factory=list)
    """A workshop's nodes, each as its unit was sent."""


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


class Player(threading.Thread):
    def __init__(self, client: Client, seed: int, stop: threading.Event) -> None:
        super().__init__(daemon=True)
        self.client, self._seed, self._stop_now = client, seed, stop
        self.runs: list[Acknowledged] = []
        self.failure: str | None = None

    def run(self) -> None:
        try:
            while not self._stop_now.is_set():
                self.play_a_run()
        except httpx.HTTPStatusError as error:
            self.failure = f"{error.request.url.path}: {error.response.text}"
        except Exception as error:
            self.failure = repr(error)

    def play_a_run(self) -> None:
        new = {"seed": self._seed * 1000 + len(self.runs)}
        run = Acknowledged(self.client.call("POST", "", new).raise_for_status().json()["id"])
        self.runs.append(run)
        answer = self.client.call("GET", f"/{run.id}")
        view = PatronView.model_validate_json(answer.raise_for_status().content)
        while not (view.finished or self._stop_now.is_set()):
            move = next(patrons.at_random(view)).model_dump(mode="json")
            queued = self.client.call("POST", f"/{run.id}/moves", move)
            if queued.status_code != 409:
                run.moves.append(queued.raise_for_status().json()["move"])
            # Half the turns do not name their number, so the key alone must keep them single.
            body = {"turn": view.turn} if view.turn % 2 else {}
            answer = self.client.call("POST", f"/{run.id}/turns", body)
            view = PatronView.model_validate_json(answer.raise_for_status().content)
            run.digests.append(view.digest)


class Builder(Player):
    """Works the example board on instinct, so that the curator and board jobs are struck too."""

    def play_a_run(self) -> None:
        new = {"board": example(), "sources": SOURCES, "cast": {"rif": "instinct"}}
        run = Acknowledged(self.client.call("POST", "", new).raise_for_status().json()["id"])
        self.runs.append(run)
        for node in new["board"]["nodes"]:
            order = {"unit": "rif", "node": node["id"]}
            self.client.call("POST", f"/{run.id}/board/assignments", order).raise_for_status()
            run.worked.append(node["id"])
            self._see_through(run, node["id"])

    def _see_through(self, run: Acknowledged, node: str) -> None:
        give_up = time.monotonic() + STUCK_S
        while time.monotonic() < give_up:
            time.sleep(0.2)
            board = (
                self.client.call("GET", f"/{run.id}/board?texts=false").raise_for_status().json()
            )
            if board["nodes"][node]["unit"] is None:
                return
            for pause in board["pauses"]:
                path, answer = f"/{run.id}/board/pauses/{pause['id']}", {"choice": pause["default"]}
                self.client.call("POST", path, answer).raise_for_status()
        raise TimeoutError(f"{node} of {run.id} is stuck")
