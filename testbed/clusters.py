"""Three Redis servers, three Sentinels and three NATS nodes on loopback, from the shipped files."""

import contextlib
import secrets
import signal
from typing import Self

import httpx
import redis

from testbed.processes import Processes
from testbed.servers import ROOT, program_path
from ttwcli.stack import probes
from ttwcli.stack.ports import LOOPBACK, Ports
from ttwcli.stack.programs import NATS, REDIS

FILES = ROOT / "infra" / "compose"


class Clusters:
    def __init__(self, processes: Processes, down_after_ms: int | None = None) -> None:
        self._processes, self._down_after_ms = processes, down_after_ms
        self._secret = f"w{secrets.token_hex(16)}"
        self.ports = Ports(processes.folder / "ports.json", use_defaults=False)
        self.env: dict[str, str] = {}

    def __enter__(self) -> Self:
        self.ports.__enter__()
        self._redis, self._sentinels, self._nats, routes, self._monitors = (
            {f"{kind}-{number}": self.ports.take(f"{kind}-{number}") for number in (1, 2, 3)}
            for kind in ("redis", "sentinel", "nats", "route", "monitor")
        )
        self._start_nats([f"nats://route:{self._secret}@{LOOPBACK}:{p}" for p in routes.values()])
        self._start_redis()
        sentinels = ",".join(f"{LOOPBACK}:{port}" for port in self._sentinels.values())
        nodes = (f"nats://ttw:{self._secret}@{LOOPBACK}:{port}" for port in self._nats.values())
        self.env = {
            "TTW_REDIS_URL": f"redis+sentinel://:{self._secret}@{sentinels}/ttw",
            "TTW_NATS_URL": ",".join(nodes),
            "TTW_NATS_REPLICAS": "3",
        }
        return self

    def __exit__(self, *_: object) -> None:
        self.ports.__exit__()

    def _start_nats(self, routes: list[str]) -> None:
        nodes = zip(self._nats.items(), routes, self._monitors.values(), strict=True)
        for (name, port), route, monitor in nodes:
            flags = ["-c", FILES / "nats-cluster.conf", "-a", LOOPBACK, "-p", port, "-m", monitor]
            flags += ["-sd", name, "-n", name, "--cluster", route, "--routes", ",".join(routes)]
            env = {"TTW_NATS_PASSWORD": self._secret}
            self._processes.start(name, [program_path(NATS), *flags], env)

    def _start_redis(self) -> None:
        first = self._redis["redis-1"]

        def start(name: str, port: int, text: str, *flags: str) -> None:
            (home := self._processes.folder / name).mkdir()
            text += f'bind {LOOPBACK}\nport {port}\ndir "{home}"\n'
            (home / "redis.conf").write_text(text)
            self._processes.start(name, [program_path(REDIS), home / "redis.conf", *flags])

        for name, port in self._redis.items():
            text = (FILES / "redis-node.conf").read_text()
            text += f"requirepass {self._secret}\nmasterauth {self._secret}\n"
            start(name, port, text + f"replicaof {LOOPBACK} {first}\n" * (port != first))
            self._processes.wait_for(lambda port=port: probes.listens(port), name)
        # A Sentinel looks for replicas as it starts, and then only every 10 s.
        self._processes.wait_for(lambda: self._replicas_online(first) == 2, "the replicas")
        text = (FILES / "redis-sentinel.conf").read_text().replace("PASSWORD", self._secret)
        text = text.replace("PRIMARY 6379", f"{LOOPBACK} {first}")
        if self._down_after_ms:
            text += f"sentinel down-after-milliseconds ttw {self._down_after_ms}\n"
        for name, port in self._sentinels.items():
            start(name, port, text, "--sentinel")

    def _client(self, port: int) -> redis.Redis:
        return redis.Redis(LOOPBACK, port, password=self._secret, socket_timeout=5)

    def _replicas_online(self, port: int) -> int:
        with self._client(port) as client:
            replicas = client.info("replication").values()
        return sum(isinstance(one, dict) and one.get("state") == "online" for one in replicas)

    def wait_until_formed(self) -> None:
        """Until each Sentinel knows the other two, and both replicas."""

        def knows_all(port: int) -> bool:
            with contextlib.suppress(redis.ConnectionError), self._client(port) as sentinel:
                state = sentinel.info("sentinel")["master0"]
                return (state["slaves"], state["sentinels"]) == (2, 3)
            return False

        self._processes.wait_for(lambda: all(map(knows_all, self._sentinels.values())), "Sentinels")

    def redis_primary(self) -> str:
        with probes.redis_client(self.env["TTW_REDIS_URL"]) as primary:
            port = primary.info("server")["tcp_port"]
        return next(name for name, own in self._redis.items() if own == port)

    def nats_leader(self) -> str:
        """The node that leads the stream of jobs."""
        for name, port in zip(self._nats, self._monitors.values(), strict=True):
            with contextlib.suppress(httpx.TransportError):
                page = probes.local_http().get(f"http://{LOOPBACK}:{port}/jsz?streams=1").json()
                streams = page["account_details"][0]["stream_detail"]
                jobs = next(stream for stream in streams if stream["name"] == "TTW_JOBS")
                if jobs["cluster"].get("leader") == name:
                    return name
        raise AssertionError("the jobs have no leader")

    def cut_off_replicas(self) -> None:
        """As a failing link would: the primary goes on taking writes, and no replica gets them."""
        with probes.redis_client(self.env["TTW_REDIS_URL"]) as primary:
            primary.config_set("min-replicas-to-write", 0)
            primary.execute_command("ACL", "SETUSER", "default", "-psync", "-sync")
            primary.client_kill_filter(_type="replica")

    def signal(self, name: str, number: signal.Signals) -> None:
        """A process that is killed on purpose is no longer one whose end is a failure."""
        process = self._processes.running[name]
        process.send_signal(number)
        if number == signal.SIGKILL:
            self._processes.running.pop(name).wait()
