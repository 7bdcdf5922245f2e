"""The record by which a start ends whatever the last one left running."""

import contextlib
import json
import time
from pathlib import Path

import psutil

from ttwcli.stack.child import kill_group
from ttwcli.stack.folders import write_private

# A start time is derived from the boot time, which moves a little when the clock is set.
SAME_START_S = 2


def record(path: Path, pids: list[int]) -> None:
    started: dict[int, float] = {}
    for pid in pids:
        with contextlib.suppress(psutil.Error):
            started[pid] = psutil.Process(pid).create_time()
    write_private(path, json.dumps(started))


def end_orphans(path: Path) -> int:
    """Kills the recorded processes that still live, but no stranger with a reused id."""
    try:
        started = {int(pid): float(at) for pid, at in json.loads(path.read_bytes()).items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return 0
    orphans = [pid for pid, at in started.items() if _lives(pid, at)]
    for pid in orphans:
        kill_group(pid)
    deadline = time.monotonic() + 10
    while any(_lives(pid, started[pid]) for pid in orphans) and time.monotonic() < deadline:
        time.sleep(0.02)
    return len(orphans)


def _lives(pid: int, started: float) -> bool:
    try:
        process = psutil.Process(pid)
        same = abs(process.create_time() - started) < SAME_START_S
        return same and process.status() != psutil.STATUS_ZOMBIE
    except (psutil.Error, ValueError):
        return False
