"""Each user plays stories from start to end.

    TTW_OPERATOR_TOKEN=... locust -f bench/locustfile.py --host http://127.0.0.1:8700

Throughput is the row `TURN played`. A turn on which any creature fell back to instinct is a
failure, in a row of its own. A 429 or 503 counts under `REFUSED`, and is repeated after its
Retry-After.
"""

import os
import time
import uuid

from locust import FastHttpUser, constant, task

from ttwcore.contracts.patron import PatronView
from ttwlab.patrons import careful

ATTEMPTS = 20


class Patron(FastHttpUser):
    wait_time = constant(float(os.environ.get("TTW_THINK_S", 0)))
    network_timeout = 300
    view = None

    def on_stop(self):
        self.leave()

    def leave(self):
        if self.view:
            self.send("DELETE", "")
        self.view = None

    def send(self, method, route, body=None, allowed=()):
        """Repeats a refused request under the same key. Gives its JSON, or None."""
        headers = {"Idempotency-Key": str(uuid.uuid4())}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        url, name = (
            f"/v1/runs{self.run}{route}",
            f"/v1/runs{self.run and '/{id}'}{route.partition('?')[0]}",
        )
        for _ in range(ATTEMPTS):
            with self.client.request(
                method, url, json=body, headers=headers, name=name, catch_response=True
            ) as answer:
                if answer.status_code in (429, 503, *allowed):
                    answer.success()
            if answer.status_code not in (429, 503):
                return answer.json() if answer.status_code in (200, 201) else None
            self.record("REFUSED", str(answer.status_code), 0)
            time.sleep(float(answer.headers["Retry-After"]))
        return None

    def record(self, kind, name, ms, failure=None):
        self.environment.events.request.fire(
            request_type=kind, name=name, response_time=ms, response_length=0, exception=failure
        )

    def begin(self):
        self.run, self.token, self.seen = "", os.environ.get("TTW_OPERATOR_TOKEN"), 0
        if created := self.send("POST", "", {}):
            self.run, self.token = f"/{created['id']}", created["token"]
            self.view = self.send("GET", "")

    @task
    def play_a_turn(self):
        if not self.view:
            self.begin()
            return
        if move := next(careful(PatronView.model_validate(self.view)), None):
            self.send("POST", "/moves", move.model_dump(mode="json"), allowed=(409,))
        started = time.perf_counter()
        view = self.send("POST", "/turns", {"turn": self.view["turn"]})
        ms = (time.perf_counter() - started) * 1000
        events = view and self.send("GET", f"/events?after={self.seen}")
        if events:
            self.view, self.seen = view, events[-1]["seq"]
            reasons = {event["reason"] for event in events if event.get("outcome") == "fallback"}
            self.record(
                "TURN", "with a fallback" if reasons else "played", ms, min(reasons, default=None)
            )
        if not events or view["finished"]:
            self.leave()
