"""Waits for the forge to catch up, since a stack that was started for one board stops with it."""

import time

from ttwcli.stack.probes import wiki_status
from ttwcli.stack.stackfile import StackFile

PATIENCE_S = 300
QUIET_S = 4
"""Longer than the last notice of a change can take to reach wiki-sync."""
FAULTY_S = 20


def mirror_fault(stack: StackFile, run: str) -> str | None:
    """Why the mirror is behind, or nothing once it has all of the run."""
    started = busy = sound = time.monotonic()
    while True:
        if status := wiki_status(stack.wiki, stack.operator_token):
            faults = status["mirror"]["faults"]
            fault: str | None = faults.get("forge") or faults.get(run)
            pending = run in (*status["wiki"]["pending"], *status["mirror"]["pending"])
        else:
            fault, pending = "wiki-sync does not answer", True
        now = time.monotonic()
        busy, sound = (now if pending or fault else busy), (sound if fault else now)
        if now - busy > QUIET_S:
            return None
        if now - sound > FAULTY_S or now - started > PATIENCE_S:
            return fault or f"it was still writing after {PATIENCE_S} s"
        time.sleep(0.25)
