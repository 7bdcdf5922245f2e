"""Starts processes, restarts those that die, and leaves none behind.

There is one thread. Every wait goes through `wait_until`, which keeps supervising meanwhile, so a
stop is honoured at any moment, also during start-up or a download.
"""

import contextlib
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from typing import Self

from ttwcli.stack import orphans, reaper
from ttwcli.stack.child import Child, Command, StackFault, kill_group, launch
from ttwcli.stack.folders import DataDir
from ttwcore.mesh.service import MISCONFIGURED

DRAIN_S = 10.0
LAST_CHANCE_S = 2.0
READY_LIMIT_S = 180.0
POLL_S = 0.05


class Stopped(Exception):
    """Someone asked the stack to stop."""


def announce(text: str) -> None:
    """A line of news. A terminal that has gone must not keep the stack from stopping."""
    with contextlib.suppress(OSError):
        print(text, file=sys.stderr, flush=True)


def _ending(status: int) -> str:
    if status < 0:
        return f"was ended by signal {-status} ({signal.strsignal(-status)})"
    return "refused its settings" if status == MISCONFIGURED else f"exited with status {status}"


class Supervisor:
    def __init__(self, folder: DataDir) -> None:
        self.children: list[Child] = []
        self.stop_requests = 0
        self.on_tick: list[Callable[[], None]] = []
        self._folder = folder
        self._starting: list[Child] = []
        self._jobs: list[subprocess.Popen[bytes]] = []
        self._recorded: list[int] = []

    def __enter__(self) -> Self:
        self._reaper = self._start_reaper()
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._stop([child for child in self.children if not child.command.is_server])
            self._stop([child for child in self.children if child.command.is_server])
            self._record()
        finally:
            self._reaper.communicate()

    def request_stop(self, *_: object) -> None:
        """The first request drains, and a second does not wait."""
        self.stop_requests += 1

    def start(self, command: Command) -> Child:
        child = Child(command, self._folder.logs)
        child.start()
        self.children.append(child)
        self._record()
        return child

    def retire(self, child: Child) -> None:
        """Lets a process finish what it holds, and does not restart it."""
        child.retiring = True
        child.terminate()

    def start_ready(
        self, commands: Sequence[Command], ready: dict[str, Callable[[], bool]]
    ) -> None:
        """Starts the commands, and returns once each test in `ready` has passed."""
        self._starting = [self.start(command) for command in commands]
        deadline = time.monotonic() + READY_LIMIT_S
        try:
            for name, test in ready.items():
                if not self.wait_until(test, deadline - time.monotonic()):
                    raise StackFault(
                        f"{name} was not ready after {READY_LIMIT_S:g} s; "
                        f"see its log in {self._folder.logs}"
                    )
        finally:
            self._starting = []

    def run(self, command: Command, *, show_progress: bool = False) -> str:
        """Runs a job to its end and gives its output. A failed job's output is the fault."""
        with tempfile.TemporaryFile() as output:
            job = launch(command, output, None if show_progress else subprocess.STDOUT)
            self._jobs.append(job)
            try:
                self._record()
                self.wait_until(lambda: job.poll() is not None)
            finally:
                kill_group(job.pid)
                job.wait()
                self._jobs.remove(job)
            output.seek(0)
            text = output.read().decode(errors="replace").strip()
        if job.returncode:
            raise StackFault(text[-2000:] or f"{command.name} {_ending(job.returncode)}")
        return text

    def wait_until(
        self, test: Callable[[], bool], limit_s: float = float("inf"), poll_s: float = POLL_S
    ) -> bool:
        deadline = time.monotonic() + limit_s
        while True:
            self.tick()
            if test():
                return True
            if time.monotonic() > deadline:
                return False
            time.sleep(poll_s)

    def tick(self) -> None:
        if self.stop_requests:
            raise Stopped
        for child in list(self.children):
            self._tend(child)
        if self._reaper.poll() is not None:
            self._reaper.communicate()
            self._reaper, self._recorded = self._start_reaper(), []
        self._record()
        for hook in self.on_tick:
            hook()

    def _tend(self, child: Child) -> None:
        status = child.reap()
        if child.process is not None:
            child.trim_log()
        elif child.retiring:
            self.children.remove(child)
        elif status is not None and child in self._starting:
            self.children.remove(child)
            raise StackFault(
                f"{child.name} {_ending(status)} as it started:\n"
                f"{child.command.explain() or child.last_words()}\n"
                f"its whole log is {child.log}"
            )
        elif status is not None:
            announce(f"{child.name} {_ending(status)}; restarting in {child.back_off():g} s.")
            if status > 0:
                cause = child.command.explain() or child.last_words(3)
                announce(f"{cause}\n  Its log is {child.log}")
        elif time.monotonic() >= child.restart_at:
            try:
                child.trim_log()
                child.start()
            except (StackFault, OSError) as error:
                announce(f"{error}; trying again in {child.back_off():g} s.")

    def _stop(self, children: list[Child]) -> None:
        def wait(limit_s: float, may_hurry: bool) -> None:
            deadline = time.monotonic() + limit_s
            while time.monotonic() < deadline and not (may_hurry and self.stop_requests > 1):
                for child in children:
                    child.reap()
                if all(child.process is None for child in children):
                    return
                time.sleep(POLL_S / 2)

        # A service takes a second SIGTERM to mean that it must drop what it holds.
        for limit_s, may_hurry in ((DRAIN_S, True), (LAST_CHANCE_S, False)):
            for child in children:
                child.terminate()
            wait(limit_s, may_hurry)
        for child in children:
            if child.process is not None:
                kill_group(child.process.pid)
                child.process.wait()
                child.reap()

    def _record(self) -> None:
        """Tells the reaper, and the next start in case the reaper is killed too."""
        running = [*self._jobs, *(child.process for child in self.children if child.process)]
        pids = [process.pid for process in running]
        if pids != self._recorded and self._reaper.stdin is not None:
            self._recorded = pids
            with contextlib.suppress(OSError):
                self._reaper.stdin.write(f"{' '.join(map(str, pids))}\n".encode())
            with contextlib.suppress(OSError):
                orphans.record(self._folder.children_file, pids)

    @staticmethod
    def _start_reaper() -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-I", "-S", reaper.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,
        )
