"""Says in the terminal when the mesh cannot play, and restarts a NATS that a restart will mend."""

import shutil
import signal
import threading
import time

from ttwcli.stack import probes
from ttwcli.stack.child import StackFault
from ttwcli.stack.folders import DataDir
from ttwcli.stack.supervisor import Supervisor, announce
from ttwcore.mesh._outages import LOW_DISK_BYTES, Cause

POLL_S = 5
START_PATIENCE_S = 5
RESTART_GAP_S = 60
HUNG_REPORTS = 4
"""NATS 2.9 may hang for good when the disk fills. A busy one answers within so many reports."""
# NATS measures its disk, makes its folder and turns JetStream on only as it starts.
_RESTART_MENDS = {Cause.BUS_DISK, Cause.BUS_OFF, Cause.BUS_FILES}
_NEEDS_A_PERSON = {*_RESTART_MENDS, Cause.DISK_FULL, Cause.STORE_REFUSES}
# A worker that dies is announced by the supervisor, and an engine that fails by its own alarm.
_SAID_ELSEWHERE = {Cause.NO_WORKER, Cause.ENGINE_DOWN, Cause.QUEUE_STALLED}


class OutageAlarm:
    def __init__(self, api: str, folder: DataDir, supervisor: Supervisor) -> None:
        self._api, self._folder, self._supervisor = api, folder, supervisor
        self._blocked_since: float | None = None
        self._last: set[Cause] = set()
        self._said: set[Cause] = set()
        self._restart_due, self._restart_after, self._silences = False, 0.0, 0

    def is_ready(self) -> bool:
        """For a start, which fails with the cause where more waiting would not help."""
        report = probes.readiness(self._api)
        if report and report.causes & _NEEDS_A_PERSON:
            self._blocked_since = self._blocked_since or time.monotonic()
            if time.monotonic() - self._blocked_since > START_PATIENCE_S:
                raise StackFault(f"the mesh cannot play: {report.detail}")
        else:
            self._blocked_since = None
        return bool(report and report.can_play)

    def watch(self) -> None:
        """In a thread, so that a slow orchestrator never holds up the supervisor."""

        def ask() -> None:
            while True:
                time.sleep(POLL_S)
                if (report := probes.readiness(self._api)) and (line := self.news(report)):
                    announce(line)

        self._supervisor.on_tick.append(self._restart_nats)
        threading.Thread(target=ask, daemon=True).start()

    def news(self, report: probes.ReadyReport) -> str | None:
        """Only of what two reports in a row agree on, since a restart passes in a moment."""
        causes, before = report.causes - _SAID_ELSEWHERE, self._last
        self._last, self._restart_due = causes, bool(causes & before & _RESTART_MENDS)
        self._silences = self._silences + 1 if Cause.BUS_SILENT in causes else 0
        self._restart_due |= self._silences >= HUNG_REPORTS
        if causes != before or causes == self._said:
            return None
        self._said = causes
        if not causes:
            return "The mesh is well again."
        return f"Warning: {'' if report.can_play else 'the mesh cannot play: '}{report.detail}."

    def _restart_nats(self) -> None:
        if not self._restart_due or time.monotonic() < self._restart_after:
            return
        self._restart_due = False
        if shutil.disk_usage(self._folder.root).free >= LOW_DISK_BYTES:
            for child in self._supervisor.children:
                if child.name == "nats":
                    is_hung = self._silences >= HUNG_REPORTS
                    why = "JetStream has hung" if is_hung else "The disk has room"
                    announce(f"{why}, so NATS is restarted.")
                    self._restart_after, self._silences = time.monotonic() + RESTART_GAP_S, 0
                    if child.process:
                        child.process.send_signal(signal.SIGKILL if is_hung else signal.SIGTERM)
