"""Runs the faults against the players, then checks every promise."""

import itertools
import json
import random
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from bench.chaos.audit import Report, audit_run, audit_wiki
from bench.chaos.faults import ACK_WAIT_S, Echo, Replica, catalogue
from bench.chaos.model import RememberingModel
from bench.chaos.players import Client, Player
from bench.chaos.scripts import STUCK_S, stories, workshops
from testbed.fake_council import fake_stack
from testbed.stack import free_port, wait_for

PLAYERS = 4
CALL_S = 0.15


@dataclass
class ProcessReport(Report):
    mid_call: int = 0
    """Faults struck while a creature's model call was in flight."""
    calls: int = 0
    calls_again: Counter[str] = field(default_factory=Counter)
    """Creatures' model calls that were made once more, by the fault that came last."""


def run_chaos(folder: Path, count: int, seed: int = 1, args: Sequence[str] = ()) -> ProcessReport:
    report, draw, stop = ProcessReport(), random.Random(seed), threading.Event()
    model = RememberingModel()
    thinking: list[object] = []
    asked: set[str] = set()
    struck = ["none"]

    def slowly(body):
        if "headline" not in (request := json.dumps(body)):
            report.calls_again.update(struck[-1:] if request in asked else ())
            asked.add(request)
            thinking.append(body)
            time.sleep(CALL_S)
            thinking.remove(body)
        return model.answer(body)

    env, cast = {"TTW_ACK_WAIT_S": str(ACK_WAIT_S)}, {"pip": "instinct", "oona": "instinct"}
    council = {"engine": {"think_ahead": True}, "cast": cast, "turn_deadline_s": 30}
    with fake_stack(folder, env=env, args=args, **council) as stack:
        stack.fake.behave = slowly
        replica, echo = Replica(stack, free_port()), Echo(stack.info["servers"]["nats"])
        clients = [
            Client([stack.api, replica.api], stack.operator_token, n) for n in range(PLAYERS + 1)
        ]
        players = [
            Player(client, partial(stories, draw=random.Random(draw.random()), is_over=stop.is_set))
            for client in clients[1:]
        ]
        if stack.pids("curator"):
            building = partial(workshops, engine="instinct", is_over=stop.is_set)
            players.append(Player(clients[0], building))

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
                report.mid_call += bool(thinking)
                struck.append(name)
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
            auditor.follow(audit_run(run, model, report))
        if stack.info["wiki"]:
            report.broken += audit_wiki(stack, sum(len(player.runs) for player in players))
    report.calls, report.thoughts = len(asked), len(echo.thoughts)
    return report


def _in_rounds(names: list[str], draw: random.Random) -> Iterator[str]:
    while True:
        yield from draw.sample(names, len(names))
