"""One supervised process and its log."""

import contextlib
import os
import shutil
import signal
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from ttwcore.contracts.base import Refusal, plain_line

MAX_LOG_BYTES = 5_000_000
FIRST_BACKOFF_S = 0.25
MAX_BACKOFF_S = 30.0
STEADY_S = 10.0


class StackFault(Refusal):
    """A part of the stack cannot be fetched or started. The message says why."""


@dataclass(frozen=True)
class Command:
    name: str
    argv: list[str]
    env: dict[str, str]
    cwd: Path | None = None
    is_server: bool = False
    """Servers stop last, because services need them to drain."""
    explain: Callable[[], str | None] = lambda: None
    """Asked when the process has failed. Gives the cause and the mend, if it knows them."""


def kill_group(pid: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, signal.SIGKILL)


def launch(command: Command, output: IO[bytes], errors: int | None) -> subprocess.Popen[bytes]:
    """In a session of its own, so that Ctrl-C reaches the supervisor alone."""
    try:
        return subprocess.Popen(
            command.argv,
            env=command.env,
            cwd=command.cwd,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
            start_new_session=True,
            umask=0o077 if command.is_server else -1,
        )
    except OSError as error:
        raise StackFault(
            f"{command.name}: {command.argv[0]} cannot be run ({error.strerror}); reinstall it"
        ) from error


class Child:
    def __init__(self, command: Command, logs: Path) -> None:
        self.command = command
        self.name = command.name
        self.log = logs / f"{command.name.replace(':', '-')}.log"
        self.process: subprocess.Popen[bytes] | None = None
        self.retiring = False
        self.restart_at = 0.0
        self._started = 0.0
        self._backoff_s = 0.0
        self._log_start = 0

    def start(self) -> None:
        self._started = time.monotonic()
        self.log.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            self.process = launch(self.command, log, subprocess.STDOUT)

    def reap(self) -> int | None:
        """The exit status, once, when the process has ended. What it spawned ends with it."""
        if self.process is None or (status := self.process.poll()) is None:
            return None
        kill_group(self.process.pid)
        self.process = None
        return status

    def back_off(self) -> float:
        """Sets the next start: soon after a steady run, and later with each quick failure."""
        now = time.monotonic()
        last = 0.0 if now - self._started > STEADY_S else self._backoff_s
        self._backoff_s = min(max(2 * last, FIRST_BACKOFF_S), MAX_BACKOFF_S)
        self.restart_at = now + self._backoff_s
        return self._backoff_s

    def terminate(self) -> None:
        if self.process is not None:
            self.process.terminate()

    def last_words(self, lines: int = 8) -> str:
        try:
            with self.log.open("rb") as log:
                log.seek(max(self._log_start, log.seek(0, os.SEEK_END) - 4000))
                text = log.read().decode(errors="replace")
        except OSError:
            return ""
        return "\n".join(f"  {plain_line(line, 400)}" for line in text.splitlines()[-lines:])

    def trim_log(self) -> None:
        """Moves a full log to NAME.log.1. The process appends, so it needs no telling."""
        with contextlib.suppress(OSError):
            if self.log.stat().st_size > MAX_LOG_BYTES:
                with self.log.open("r+b") as log, Path(f"{self.log}.1").open("wb") as older:
                    log.seek(-MAX_LOG_BYTES, os.SEEK_END)
                    shutil.copyfileobj(log, older)
                    log.truncate(0)
                self._log_start = 0
