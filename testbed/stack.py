"""The real `ttw up`, in a subprocess, on ports of its own."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

import psutil

from ttwcli.stack.services import SERVICES
from ttwcore.client import Client
from ttwcore.engines.council import load_council

T = TypeVar("T")
TTW = (sys.executable, "-m", "ttwcli")
# Generous, because a first start downloads servers and models.
START_LIMIT_S = 600


def wait_for(test: Callable[[], T], what: str, limit_s: float = 60) -> T:
    """The first true answer of `test`."""
    deadline = time.monotonic() + limit_s
    while not (answer := test()):
        assert time.monotonic() < deadline, f"waited {limit_s:g} s for {what}"
        time.sleep(0.05)
    return answer


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def only(*kept: str) -> list[str]:
    """The flags that leave out every service but the named ones."""
    return [f"--without={name}" for name in SERVICES if name not in kept]


def clean_env(env: Mapping[str, str] | None = None) -> dict[str, str]:
    """The environment without the developer's own TTW_* settings, but with the cache."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith("TTW_") or k == "TTW_CACHE_DIR"}
    return kept | dict(env or {})


def ttw(
    *args: str | Path, env: Mapping[str, str] | None = None, cwd: Path | None = None
) -> subprocess.CompletedProcess[str]:
    """Runs one `ttw` command to its end."""
    return subprocess.run(
        [*TTW, *map(str, args)],
        env=clean_env(env),
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=START_LIMIT_S,
    )


def ttw_of(checkout: Path) -> tuple[str, ...]:
    """The `ttw` of another checkout, as `make up` has installed it there."""
    python = checkout.absolute() / ".venv" / "bin" / "python"
    if not python.exists():
        sys.exit(f"{python} does not exist; run `make .venv/.game` in {checkout}")
    return (str(python), "-m", "ttwcli")


def alive(process: psutil.Process) -> bool:
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Stack:
    """`with Stack(folder, args=["--without", "console"]) as stack:`. It can be started again."""

    def __init__(
        self,
        data_dir: Path,
        council: str | Path | None = "instinct",
        env: Mapping[str, str] | None = None,
        args: Sequence[str] = (),
        program: Sequence[str] = TTW,
        cwd: Path | None = None,
    ) -> None:
        self.data_dir = Path(data_dir)
        self.env = clean_env(env)
        self.cwd = cwd
        seats = [f"--council={council}"] if council else []
        self.argv = [*program, "up", f"--data-dir={data_dir}", *seats, *args]
        self.process: subprocess.Popen[bytes] | None = None
        self._output = tempfile.TemporaryFile("a+b")  # noqa: SIM115

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()

    def launch(self) -> Self:
        """Starts `ttw up` and does not wait for it."""
        self.process = subprocess.Popen(
            [*self.argv, "--free-ports", f"--parent={os.getpid()}"],
            env=self.env,
            cwd=self.cwd,
            stdin=subprocess.DEVNULL,
            stdout=self._output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        return self

    def start(self) -> Self:
        """Returns once the mesh is ready. Local models may still be loading."""
        self.launch()
        try:
            wait_for(self._is_ready, "`ttw up` to be ready", START_LIMIT_S)
        except BaseException:
            self.stop()
            raise
        return self

    def stop(self, how: signal.Signals = signal.SIGINT) -> int | None:
        """Signals `ttw up`, waits for it, and gives its exit status."""
        if self.process is None:
            return None
        process, self.process = self.process, None
        process.send_signal(how)
        try:
            return process.wait(60)
        finally:
            process.kill()

    def wait_for_engines(self) -> None:
        """Until the local models are loaded and every engine is ready or waits for demand."""
        wait_for(lambda: self.info["models"] != "loading", "the models", START_LIMIT_S)
        assert self.info["models"] != "failed", self.logs()
        engines = load_council(self.info["council"]).engines.items()
        asleep = {(name, "asleep") for name, one in engines if one.local and one.local.on_demand}

        def states() -> set[tuple[str, str]]:
            return {(name, engine["state"]) for name, engine in self.engines().items()} - asleep

        wait_for(lambda: all(state == "ready" for _, state in states()), "every engine", 120)

    def engines(self) -> dict[str, Any]:
        with Client(self.api, self.operator_token, timeout_s=30) as client:
            return {name: one.model_dump(mode="json") for name, one in client.engines().items()}

    @property
    def info(self) -> dict[str, Any]:
        """stack.json, read afresh."""
        return json.loads((self.data_dir / "stack.json").read_bytes())

    @property
    def api(self) -> str:
        return self.info["api"]

    @property
    def operator_token(self) -> str:
        return self.info["operator_token"]

    def pids(self, name: str) -> list[int]:
        return [process["pid"] for process in self.info["processes"] if process["name"] == name]

    def pid(self, name: str) -> int:
        """Of the first process with this name, after its restart if one is due."""
        return wait_for(lambda: self.pids(name), f"a process called {name}")[0]

    def family(self) -> list[psutil.Process]:
        """`ttw up` and all that descends from it."""
        assert self.process is not None
        root = psutil.Process(self.process.pid)
        return [root, *root.children(recursive=True)]

    def output(self) -> str:
        """What `ttw up` itself has printed."""
        self._output.seek(0)
        return self._output.read().decode(errors="replace")

    def logs(self) -> str:
        """The output of `ttw up`, then every process's log."""
        files = sorted(self.data_dir.glob("logs/*.log"))
        logs = (f"--- {file.name}\n{file.read_text(errors='replace')}" for file in files)
        return "\n".join([self.output(), *logs])

    def _is_ready(self) -> bool:
        assert self.process is not None
        assert self.process.poll() is None, f"`ttw up` ended early:\n{self.output()}"
        try:
            return self.info["pid"] == self.process.pid
        except FileNotFoundError:
            return False
