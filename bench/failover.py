"""Stories on a Redis under Sentinels and a JetStream cluster, while both leaders are killed.

Run it as `python -m bench.failover`. Every server is a process on this machine, started from the
files in infra/compose. It exits 1 if an acknowledged turn or move is lost, doubled or changed,
or if a decision falls back.
"""

import argparse
import json
import signal
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench.chaos.audit import Report, audit_run
from bench.chaos.players import Client
from bench.chaos.scripts import Acknowledged
from testbed.clusters import Clusters
from testbed.processes import Processes
from testbed.stack import clean_env, wait_for
from ttwcli.stack import probes
from ttwcore.contracts.patron import PatronView
from ttwlab import patrons

TOKEN = "the-operator-of-this-benchmark"


class Story:
    """A client that repeats each request under its key, and remembers what it was told."""

    def __init__(self, apis: list[str], seed: int, turns: int) -> None:
        self.client = Client(apis, TOKEN, seed)
        created = self.client.call("POST", "", {"seed": seed, "turns": turns})
        self.run = Acknowledged(created.raise_for_status().json()["id"])
        self.longest_s = 0.0

    def play(self) -> None:
        view = self._view("GET", "")
        while not view.finished:
            started = time.monotonic()
            move = next(patrons.at_random(view))
            queued = self.client.call("POST", f"/{self.run.id}/moves", move.model_dump(mode="json"))
            if queued.status_code != 409:
                queued.raise_for_status()
                self.run.commands.append(("queue_move", move))
            view = self._view("POST", "/turns")
            self.run.commands.append(("close_turn", view.turn))
            self.run.digests.append(view.digest)
            self.longest_s = max(self.longest_s, time.monotonic() - started)

    def _view(self, method: str, path: str) -> PatronView:
        answer = self.client.call(method, f"/{self.run.id}{path}")
        return PatronView.model_validate_json(answer.raise_for_status().content)


def start_mesh(processes: Processes, clusters: Clusters, orchestrators: int, more: dict) -> list:
    council = processes.folder / "council.yaml"
    council.write_text("default: instinct\nturn_deadline_s: 90\n")
    env = clean_env({"TTW_COUNCIL": str(council), "TTW_OPERATOR_TOKEN": TOKEN, **clusters.env})
    ports = [clusters.ports.take(f"orchestrator-{number}") for number in range(orchestrators)]
    for port in ports:
        argv = [sys.executable, "-m", "ttw_orchestrator"]
        processes.start(f"orchestrator-{port}", argv, env | more | {"TTW_PORT": str(port)})
        processes.start(f"worker-{port}", [sys.executable, "-m", "ttw_creature_worker"], env | more)
    apis = [f"http://127.0.0.1:{port}" for port in ports]
    clusters.wait_until_formed()
    processes.wait_for(lambda: all(map(is_well, apis)), "the mesh")
    return apis


def is_well(api: str) -> bool:
    return probes.readiness(api) == (True, "")


def strike(clusters: Clusters, lag_s: float, how: signal.Signals) -> dict:
    """With `lag_s`, the replicas hear nothing of the primary's last moments."""
    primary, leader = clusters.redis_primary(), clusters.nats_leader()
    if lag_s:
        clusters.cut_off_replicas()
        time.sleep(lag_s)
    for name in (primary, leader):
        clusters.signal(name, how)
    return {"killed": [primary, leader]}


def run(folder: Path, options: argparse.Namespace) -> dict:
    down_after_ms = options.down_after_ms
    with Processes(folder) as processes, Clusters(processes, down_after_ms) as clusters:
        more = {"TTW_ACK_WAIT_S": str(options.ack_wait_s)}
        more |= {"TTW_REDIS_REPLICAS": "0"} if options.unconfirmed else {}
        apis = start_mesh(processes, clusters, options.orchestrators, more)
        stories = [Story(apis, seed, options.turns) for seed in range(options.stories)]

        def acknowledged() -> int:
            return sum(len(story.run.digests) for story in stories)

        with ThreadPoolExecutor(len(stories)) as pool:
            plays = [pool.submit(story.play) for story in stories]
            third = options.stories * options.turns // 3
            wait_for(
                lambda: acknowledged() >= third or any(play.done() for play in plays),
                "a third of the turns",
                300,
            )
            result = strike(clusters, options.lag_s, options.signal) | {
                "turns_before": acknowledged()
            }
        report = Report(broken=[repr(play.exception()) for play in plays if play.exception()])
        for story in stories:
            story.client.follow(audit_run(story.run, None, report))
        wait_for(lambda: all(map(is_well, apis)), "/readyz to say ok")
        return result | {
            "leaders_after": [clusters.redis_primary(), clusters.nats_leader()],
            "stories": report.runs,
            "turns": report.acknowledged["turns"],
            "moves": report.acknowledged["moves"],
            "retries": sum(story.client.retries for story in stories),
            "longest_turn_s": round(max(story.longest_s for story in stories), 1),
            "broken": report.broken,
        }


def parse(arguments: list[str] | None = None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stories", type=int, default=20)
    parser.add_argument("--turns", type=int, default=30)
    parser.add_argument("--orchestrators", type=int, default=2, help="and as many workers")
    parser.add_argument("--ack-wait-s", type=float, default=10)
    parser.add_argument("--down-after-ms", type=int, help="in place of the Sentinels' own")
    parser.add_argument(
        "--lag-s", type=float, default=0, help="cuts the replicas off this long before the kill"
    )
    parser.add_argument(
        "--unconfirmed", action="store_true", help="waits for no replica, to show what that loses"
    )
    parser.add_argument(
        "--freeze",
        dest="signal",
        action="store_const",
        const=signal.SIGSTOP,
        default=signal.SIGKILL,
        help="stops the two without closing a connection, as a host that has gone silent",
    )
    parser.add_argument("--logs", type=Path, help="works in this new folder, and keeps it")
    return parser.parse_args(arguments)


def main() -> int:
    options = parse()
    with tempfile.TemporaryDirectory() as scratch:
        if options.logs:
            options.logs.mkdir(parents=True)
        result = run((options.logs or Path(scratch)).resolve(), options)
    print(json.dumps(result, indent=1))
    return int(bool(result["broken"]))


if __name__ == "__main__":
    sys.exit(main())
