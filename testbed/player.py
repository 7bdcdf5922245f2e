"""A player's side of the HTTP API."""

import json

import httpx

from testbed.stack import wait_for


class Player:
    """One run. `get`, `post` and `delete` give the response; the rest insist on success."""

    def __init__(self, stack, **new_run):
        self.stack = stack
        created = httpx.post(
            f"{stack.api}/v1/runs",
            json=new_run,
            headers={"Authorization": f"Bearer {stack.operator_token}"},
            timeout=120,
        )
        self.open(ok(created))

    def open(self, created):
        self.id, self.token = created["id"], created["token"]
        return self

    @classmethod
    def of(cls, stack, created):
        player = cls.__new__(cls)
        player.stack = stack
        return player.open(created)

    def request(self, method, path, *, key=None, token=None, headers=None, **options):
        headers = {"Authorization": f"Bearer {token or self.token}", **(headers or {})}
        if key:
            headers["Idempotency-Key"] = key
        return _HTTP.request(
            method, f"{self.stack.api}/v1/runs/{self.id}{path}", headers=headers, **options
        )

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
        rows = map(json.loads, self.get("/traces").raise_for_status().text.splitlines())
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


_HTTP = httpx.Client(timeout=300, limits=httpx.Limits(max_connections=None))


def ok(response):
    assert response.is_success, f"{response.status_code}: {response.text}"
    return response.json()
