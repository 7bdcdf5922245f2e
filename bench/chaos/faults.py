"""The faults. Each is aimed at a process or a server that the harness itself started."""

import asyncio
import contextlib
import random
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable

import httpx
import nats
import psutil

from testbed.stack import Stack, alive, clean_env, wait_for

ACK_WAIT_S = 1


class Replica:
    """A second orchestrator on the stack's servers."""

    def __init__(self, stack: Stack, port: int) -> None:
        info = stack.info
        self.api = f"http://127.0.0.1:{port}"
        self._log = stack.data_dir / "logs" / "replica.log"
        self._env = clean_env(
            {
                "TTW_PORT": str(port),
                "TTW_COUNCIL": info["council"],
                "TTW_NATS_URL": info["servers"]["nats"],
                "TTW_REDIS_URL": info["servers"]["redis"],
                "TTW_OPERATOR_TOKEN": info["operator_token"],
                "TTW_ACK_WAIT_S": str(ACK_WAIT_S),
            }
        )
        self.process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        self.stop()
        with self._log.open("ab") as log:
            argv = [sys.executable, "-m", "ttw_orchestrator"]
            self.process = subprocess.Popen(argv, env=self._env, stdout=log, stderr=log)

    def stop(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()

    def is_ready(self) -> bool:
        if self.process is None or self.process.poll() is not None:
            self.start()
        with contextlib.suppress(httpx.TransportError):
            return httpx.get(f"{self.api}/readyz").is_success
        return False


class Echo(threading.Thread):
    """Overhears the mesh's messages, to send them again later without their ids."""

    SUBJECTS = ("ttw.job.>", "ttw.reply.>", "ttw.notice.*")

    def __init__(self, url: str) -> None:
        super().__init__(daemon=True)
        self._url, self._heard = url, deque(maxlen=400)
        self.thoughts: set[str] = set()
        self._loop = asyncio.new_event_loop()
        self._connected = threading.Event()

    def run(self) -> None:
        self._loop.run_until_complete(self._listen())
        self._connected.set()
        self._loop.run_forever()

    async def _listen(self) -> None:
        async def hear(message):
            self._heard.append((message.subject, message.data))
            if message.subject.startswith("ttw.reply.ahead:"):
                self.thoughts.add(message.subject)

        async def ignore(_):
            pass

        self._client = await nats.connect(
            self._url,
            max_reconnect_attempts=-1,
            reconnect_time_wait=1,
            no_echo=True,
            error_cb=ignore,
        )
        for subject in self.SUBJECTS:
            await self._client.subscribe(subject, cb=hear)

    def repeat(self, draw: random.Random) -> None:
        """The latest messages, which are in flight, and some long past."""
        heard = list(self._heard)
        for subject, data in [*heard[-10:], *draw.sample(heard, min(20, len(heard)))]:
            asyncio.run_coroutine_threadsafe(self._client.publish(subject, data), self._loop)

    def close(self) -> None:
        if self._connected.is_set():
            closing = asyncio.run_coroutine_threadsafe(self._client.close(), self._loop)
            with contextlib.suppress(Exception):
                closing.result(5)
            self._loop.call_soon_threadsafe(self._loop.stop)


Fault = Callable[[], Callable[[], None]]
"""Waits until its target is there, and gives the blow to strike."""


def catalogue(stack: Stack, replica: Replica, echo: Echo, draw: random.Random) -> dict[str, Fault]:
    def process(name: str) -> psutil.Process:
        def running() -> psutil.Process | None:
            with contextlib.suppress(psutil.NoSuchProcess):
                found = psutil.Process(draw.choice(stack.pids(name) or [stack.pid(name)]))
                return found if alive(found) else None
            return None

        return wait_for(running, f"{name} to run", 120)

    def kill(name: str) -> Fault:
        def aim() -> Callable[[], None]:
            target = process(name)

            def strike() -> None:
                target.kill()
                # Or the next fault might be aimed at it while it dies.
                wait_for(lambda: not alive(target), f"{name} to die")

            return strike

        return aim

    def pause(name: str, low_s: float, high_s: float) -> Fault:
        def aim() -> Callable[[], None]:
            target = process(name)

            def strike() -> None:
                target.send_signal(signal.SIGSTOP)
                try:
                    time.sleep(draw.uniform(low_s, high_s))
                finally:
                    target.send_signal(signal.SIGCONT)

            return strike

        return aim

    def kill_replica() -> Callable[[], None]:
        wait_for(replica.is_ready, "the second orchestrator", 120)
        return replica.start

    names = dict.fromkeys(one["name"] for one in stack.info["processes"])
    past_ack = (1.5 * ACK_WAIT_S, 2.5 * ACK_WAIT_S)
    return {
        **{f"kill {name}": kill(name) for name in names},
        "kill the second orchestrator": kill_replica,
        "pause a worker": pause("creature-worker:fake", *past_ack),
        "pause the orchestrator": pause("orchestrator", *past_ack),
        "delay every message": pause("nats", 0.3, 2.5),
        "repeat messages": lambda: lambda: echo.repeat(draw),
    }
