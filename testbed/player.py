"""A player's side of the HTTP API."""

import functools
import json

from testbed.stack import wait_for
from ttwcore.client import Client

client_of = functools.cache(Client)
"""One client for each address, since making one costs more than a request."""


class Player:
    """One run, as the JSON on the wire, so that a test sees what any language's client would.

    `get`, `post` and `delete` give the response; the rest insist on success.
    """

    def __init__(self, stack, **new_run):
        self.stack = stack
        operator = client_of(stack.api).with_token(stack.operator_token)
        self.open(ok(operator.request("POST", "/v1/runs", json=new_run)))

    def open(self, created):
        self.id, self.token = created["id"], created["token"]
        return self

    @classmethod
    def of(cls, stack, created):
        player = cls.__new__(cls)
        player.stack = stack
        return player.open(created)

    def request(self, method, path, *, token=None, **options):
        client = client_of(self.stack.api).with_token(token or self.token)
        return client.request(method, f"/v1/runs/{self.id}{path}", **options)

    def get(self, path="", **options):
        return self.request("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.request("POST", path, json=body, **options)

    def delete(self, path="", **options):
        return self.request("DELETE", path, **options)

    def view(self):
        return ok(self.get())

    def move(self, kind, **fields):
        return ok(self.post("/moves", {"kind": kind, **fields}))

    def turn(self, **body):
        return ok(self.post("/turns", body))

    def turns(self, count):
        return [self.turn() for _ in range(count)][-1]

    def events(self, kind=None):
        return [one for one in ok(self.get("/events")) if kind in (None, one["type"])]

    def traces(self, role=None):
        """As the operator gets them, with nothing masked."""
        answer = self.get("/traces", token=self.stack.operator_token)
        rows = map(json.loads, answer.raise_for_status().text.splitlines())
        return [row for row in rows if role in (None, row["role"])]

    def narration(self, turn):
        """Once the narrator has told this turn."""

        def told():
            entry = ok(self.get("/narration", params={"after": turn - 1}))[0]
            return not entry["pending"] and entry

        return wait_for(told, f"the narration of turn {turn}", 120)

    def export(self):
        return ok(self.get("/export", token=self.stack.operator_token))

    def fork(self, turn, **body):
        return Player.of(self.stack, ok(self.post("/forks", {"turn": turn, **body})))


def ok(response):
    assert response.is_success, f"{response.status_code}: {response.text}"
    return response.json()
