"""A story across hosts, while one node of a three-node JetStream cluster is cut off.

Run it as `python -m bench.cluster`. Each host is a network namespace, inside one that the
script makes for itself, so nothing touches the machine's network. It needs Linux, `ip` from
iproute2, and root or user namespaces. It exits 1 if a turn is lost or falls back.
"""

import argparse
import itertools
import json
import os
import secrets
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

from testbed.processes import Processes
from testbed.servers import ROOT, program_path
from ttwcli.stack import probes
from ttwcli.stack.programs import NATS, REDIS
from ttwcore.client import Busy, Client, Unavailable
from ttwcore.contracts.patron import PatronView
from ttwlab.story import Story

NODES = ("nats-1", "nats-2", "nats-3")
ORCHESTRATORS = ("orchestrator-1", "orchestrator-2")
WORKERS = ("worker-1", "worker-2")
HOSTS = (*NODES, "redis", *ORCHESTRATORS, *WORKERS)
ADDRESS = {host: f"10.87.0.{number}" for number, host in enumerate(HOSTS, 11)}
SEED = 7
SECRET = f"w{secrets.token_hex(16)}"
# These hosts exist only inside the script's own namespace, where no proxy can be reached.
HTTP = httpx.Client(trust_env=False, timeout=90)
REPLICAS = [
    Client(f"http://{ADDRESS[host]}:8700", SECRET, timeout_s=90, trust_env=False)
    for host in ORCHESTRATORS
]
SEARCH = os.pathsep.join([os.environ["PATH"], "/usr/sbin", "/sbin"])
IP = shutil.which("ip", path=SEARCH)


class Network:
    """A bridge here, and a namespace with one link to it for each host."""

    def __init__(self, processes: Processes) -> None:
        self._processes = processes
        self.ip("link set lo up", "link add lan type bridge", "addr add 10.87.0.1/24 dev lan")
        self.ip("link set lan up")
        here = Path("/proc/self/ns/net").readlink()
        for number, host in enumerate(HOSTS):
            pid = processes.start(f"{host}.host", ["unshare", "--net", "sleep", "infinity"]).pid
            own = Path(f"/proc/{pid}/ns/net")
            processes.wait_for(lambda own=own: own.readlink() != here, host)
            self.ip(f"link add to{number} type veth peer name eth0 netns {pid}")
            self.ip(f"link set to{number} master lan up")
            self.ip(f"addr add {ADDRESS[host]}/24 dev eth0", "link set eth0 up", on=host)
            self.ip("link set lo up", on=host)

    def enter(self, host: str) -> list[str]:
        return ["nsenter", f"--net=/proc/{self._processes.running[f'{host}.host'].pid}/ns/net"]

    def ip(self, *lines: str, on: str | None = None) -> None:
        argv = [*(self.enter(on) if on else []), IP, "-batch", "-"]
        subprocess.run(argv, input="\n".join(lines), text=True, check=True)

    def cut(self, node: str, how: str) -> None:
        """Silently, as a failed switch does it: no connection is closed."""
        if how == "all":
            self.ip(f"link set to{HOSTS.index(node)} nomaster")
        else:
            peers = [ADDRESS[peer] for peer in NODES if peer != node]
            self.ip(*(f"route add blackhole {peer}" for peer in peers), on=node)


def start_mesh(processes: Processes, network: Network) -> None:
    def run(host: str, *argv: object, **env: str) -> None:
        processes.start(host, [*network.enter(host), *argv], env)

    def route(node: str) -> str:
        return f"nats://route:{SECRET}@{ADDRESS[node]}:6222"

    for node in NODES:
        flags = ["-c", ROOT / "infra/compose/nats-cluster.conf", "-a", ADDRESS[node], "-m", 8222]
        flags += ["-sd", node, "-n", node, "--cluster", route(node)]
        flags += ["--routes", ",".join(map(route, NODES))]
        run(node, os.environ["NATS"], *flags, TTW_NATS_PASSWORD=SECRET)
    flags = ["--bind", ADDRESS["redis"], "--requirepass", SECRET, "--appendonly", "yes"]
    run("redis", os.environ["REDIS"], *flags, "--appendfsync", "always")
    council = processes.folder / "council.yaml"
    council.write_text("default: instinct\nturn_deadline_s: 60\n")
    shared = {
        "TTW_COUNCIL": str(council),
        "TTW_NATS_URL": ",".join(f"nats://ttw:{SECRET}@{ADDRESS[node]}:4222" for node in NODES),
        "TTW_NATS_REPLICAS": "3",
    }
    keeper = {
        "TTW_REDIS_URL": f"redis://:{SECRET}@{ADDRESS['redis']}",
        "TTW_OPERATOR_TOKEN": SECRET,
    }
    for host in ORCHESTRATORS:
        run(host, "ttw", "serve", "orchestrator", TTW_HOST=ADDRESS[host], **shared, **keeper)
    for host in WORKERS:
        run(host, "ttw", "serve", "creature-worker", **shared)

    def is_ready(host: str) -> bool:
        engines = probes.engine_reports(f"http://{ADDRESS[host]}:8700", SECRET)
        return bool(engines) and engines["instinct"]["workers"] == len(WORKERS)

    processes.wait_for(lambda: all(map(is_ready, ORCHESTRATORS)), "the mesh", 180)


def monitor(node: str, page: str) -> dict:
    return HTTP.get(f"http://{ADDRESS[node]}:8222/{page}").json()


def streams() -> dict[str, dict]:
    (account,) = monitor(NODES[0], "jsz?streams=1&config=1")["account_details"]
    return {stream["name"]: stream for stream in account["stream_detail"]}


def play_turn(run: str, turn: int) -> PatronView:
    """As a client should: the same key again, at the other replica, after a 503."""
    attempts, give_up = itertools.count(turn), time.monotonic() + 180
    while True:
        replica = REPLICAS[next(attempts) % 2]
        try:
            return replica.play_turn(run, turn=turn, key=f"turn-{turn}")
        except (Busy, Unavailable):
            if time.monotonic() > give_up:
                raise
        time.sleep(0.5)


def play_story(network: Network, turns: int, how: str) -> dict:
    run = REPLICAS[0].create_run(seed=SEED, turns=turns).id
    seconds, cut_at = [], turns // 3
    for turn in range(turns):
        if turn == cut_at:
            before = streams()
            victim = before["TTW_JOBS"]["cluster"]["leader"]
            clients = [one["name"] for one in monitor(victim, "connz")["connections"]]
            network.cut(victim, how)
        started = time.monotonic()
        view = play_turn(run, turn)
        seconds.append(time.monotonic() - started)
    traces = REPLICAS[0].traces(run)
    survivor = next(node for node in NODES if node != victim)
    return {
        "cut": how,
        "node": victim,
        "its_clients": clients,
        "replicas": sorted({stream["config"]["num_replicas"] for stream in before.values()}),
        "leader_after": monitor(survivor, "jsz")["meta_cluster"].get("leader"),
        "finished": view.finished,
        "fallbacks": sum(trace.outcome == "fallback" for trace in traces),
        "same_story": view.digest == Story.begin(SEED, turns).play().view().digest,
        "median_turn_s": round(statistics.median(seconds), 3),
        "lost_to_the_cut_s": round(sum(s for s in seconds[cut_at:] if s > 1), 1),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=30)
    parser.add_argument(
        "--cut",
        choices=("all", "peers"),
        default="all",
        help="from every host, or from its peers while clients still reach it",
    )
    parser.add_argument("--logs", type=Path, help="keeps every host's log in this folder")
    parser.add_argument("--inside", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    # Process 1 is proof of being inside: the machine's own network must never be changed.
    if not (options.inside and os.getpid() == 1):
        if not (IP and shutil.which("unshare")):
            sys.exit("This needs Linux with `ip` and `unshare`; install iproute2 and util-linux.")
        servers = {"NATS": str(program_path(NATS)), "REDIS": str(program_path(REDIS))}
        argv = ["unshare", *(["--user", "--map-root-user"] if os.geteuid() else [])]
        argv += ["--net", "--pid", "--mount-proc", "--kill-child"]
        argv += [sys.executable, "-m", "bench.cluster", *sys.argv[1:], "--inside"]
        os.execvpe("unshare", argv, os.environ | servers)
    with tempfile.TemporaryDirectory() as folder, Processes(Path(folder)) as processes:
        try:
            network = Network(processes)
            start_mesh(processes, network)
            result = play_story(network, options.turns, options.cut)
        finally:
            for host in HOSTS if options.logs else ():
                options.logs.mkdir(parents=True, exist_ok=True)
                (options.logs / f"{host}.log").write_text(processes.log(host))
    print(json.dumps(result, indent=1))
    return int(not (result["finished"] and result["same_story"]) or result["fallbacks"] > 0)


if __name__ == "__main__":
    sys.exit(main())
