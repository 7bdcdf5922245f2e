"""Waits for the forge to catch up, since a stack that was started for one board stops with it."""

import time

import httpx

from ttwcli.stack.stackfile import StackFile

PATIENCE_S = 300
QUIET_S = 4
"""Longer than the last notice of a change can take to reach wiki-sync."""
FAULTY_S = 20


def mirror_fault(stack: StackFile, run: str) -> str | None:
    """Why the mirror is behind, or nothing once it has all of the run."""
    headers = {"Authorization": f"Bearer {stack.operator_token}"}
    started = busy = sound = time.monotonic()
    while True:
        try:
            answer = httpx.get(f"{stack.wiki}/status", headers=headers, trust_env=False)
            status = answer.raise_for_status().json()
            faults = status["mirror"]["faults"]
            fault: str | None = faults.get("forge") or faults.get(run)
            pending = run in (*status["wiki"]["pending"], *status["mirror"]["pending"])
        except httpx.HTTPError:
            fault, pending = "wiki-sync does not answer", True
        now = time.monotonic()
        busy, sound = (now if pending or fault else busy), (sound if fault else now)
        if now - busy > QUIET_S:
            return None
        if now - sound > FAULTY_S or now - started > PATIENCE_S:
            return fault or f"it was still writing after {PATIENCE_S} s"
        time.sleep(0.25)
