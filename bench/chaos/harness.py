"""Runs the faults against the players, then checks every promise."""

import itertools
import json
import random
import socket
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bench.chaos.faults import ACK_WAIT_S, Echo, Replica, catalogue
from bench.chaos.players import STUCK_S, Acknowledged, Client, Player
from tests.support.fake_council import fake_stack
from tests.support.fake_engine import completion, obeying
from tests.support.stack import wait_for
from ttwcore.run.export import Export, replay
from ttwcore.run.state import RunState, Snapshot
from ttwcore.scenarios import load_setup

PLAYERS = 4
CALL_S = 0.15


@dataclass
class Report:
    faults: Counter[str] = field(default_factory=Counter)
    mid_turn: int = 0
    """Faults struck while a creature's model call was in flight."""
    runs: int = 0
    turns: int = 0
    moves: int = 0
    retries: int = 0
    fallbacks: int = 0
    broken: list[str] = field(default_factory=list)


def run_chaos(folder: Path, count: int, seed: int = 1, args: Sequence[str] = ()) -> Report:
    report, draw, stop = Report(), random.Random(seed), threading.Event()
    thinking: list[object] = []

    def slowly(body):
        if "headline" not in json.dumps(body):
            thinking.append(body)
            time.sleep(CALL_S)
            thinking.remove(body)
        return completion(obeying(body))

    env, cast = {"TTW_ACK_WAIT_S": str(ACK_WAIT_S)}, {"pip": "instinct", "oona": "instinct"}
    with fake_stack(folder, env=env, args=args, cast=cast, turn_deadline_s=30) as stack:
        stack.fake.behave = slowly
        replica, echo = Replica(stack, _free_port()), Echo(stack.info["servers"]["nats"])
        clients = [
            Client([stack.api, replica.api], stack.operator_token, n) for n in range(PLAYERS)
        ]
        players = [Player(client, n, stop) for n, client in enumerate(clients)]

        def turns_played() -> int:
            return sum(len(run.digests) for player in players for run in player.runs)

        try:
            wait_for(replica.is_ready, "the second orchestrator", 120)
            for thread in (echo, *players):
                thread.start()
            faults = catalogue(stack, replica, echo, draw)
            for name in itertools.islice(_in_rounds(list(faults), draw), count):
                strike, before = faults[name](), turns_played()
                wait_for(lambda at=before: turns_played() > at + 1, "play to go on", STUCK_S)
                time.sleep(draw.uniform(0, 2 * CALL_S))
                report.mid_turn += bool(thinking)
                strike()
                report.faults[name] += 1
                stack.fake.requests.clear()
        finally:
            stop.set()
            for player in filter(Player.is_alive, players):
                player.join(STUCK_S)
            echo.close()
            replica.stop()
        auditor = Client([stack.api], stack.operator_token, 0)
        report.broken += [player.failure for player in players if player.failure]
        report.retries = sum(client.retries for client in clients)
        for run in (run for player in players for run in player.runs):
            report.broken += [f"{run.id}: {fault}" for fault in _audit(auditor, run, report)]
    return report


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _in_rounds(names: list[str], draw: random.Random) -> Iterator[str]:
    while True:
        yield from draw.sample(names, len(names))


def _audit(client: Client, run: Acknowledged, report: Report) -> Iterator[str]:
    def get(path: str):
        return client.call("GET", f"/{run.id}{path}").raise_for_status()

    wait_for(
        lambda: not any(one["pending"] for one in get("/narration").json()), "the narrator", 120
    )
    export = Export.model_validate_json(get("/export").content)
    setup, turns = load_setup(export.header), len(run.digests)
    report.runs, report.turns = report.runs + 1, report.turns + turns
    report.moves += len(run.moves)
    decisions = [row for row in export.traces if row["role"] == "creature"]
    report.fallbacks += sum(row["outcome"] == "fallback" for row in decisions)

    stored = [RunState(setup, Snapshot(**point.snapshot)).digest for point in export.checkpoints]
    if stored[1:] != run.digests:
        yield f"{turns} turns were acknowledged, and {len(stored) - 1} stored, or not the same"
    if [event["move"] for event in export.events if event["type"] == "move_queued"] != run.moves:
        yield "a move was lost or applied twice"
    if len({(row["turn"], row["actor"]) for row in export.traces}) != len(export.traces):
        yield "a decision or a narration was recorded twice"
    if mismatch := replay(setup, export).mismatch:
        yield f"does not replay: {mismatch}"
    if not get("").json()["finished"] and not client.call("POST", f"/{run.id}/turns").is_success:
        yield "is stuck"
