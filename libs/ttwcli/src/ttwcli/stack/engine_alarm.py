"""Says in the terminal when an engine's first calls all fail.

Instinct stands in for a model that fails, so the game goes on and nothing else would show it.
"""

import threading
import time
from typing import Any

from ttwcli.council.mends import mend_for
from ttwcli.stack import probes
from ttwcli.stack.stackfile import StackFile
from ttwcli.stack.supervisor import announce
from ttwcore.contracts.base import plain_line
from ttwcore.contracts.chat import plain_reason
from ttwcore.engines._errors import Fault, fault_in
from ttwcore.engines.council import Council

POLL_S = 0.5
# While nobody plays there is nothing to find out, so the questions slow down to this.
SLOWEST_POLL_S = 2
# By then a turn has been played, and its fallbacks have been counted.
PROVEN_AFTER = 10
_LASTING = (
    *(Fault.REJECTED, Fault.GARBLED, Fault.TOO_LONG, Fault.TIMEOUT),
    *(Fault.UNAUTHORISED, Fault.NO_CREDIT, Fault.NO_MODEL),
)
UNUSABLE = "its replies cannot be used; run `ttw doctor` for the cause"


class EngineAlarm:
    def __init__(self, council: Council) -> None:
        self.unproven = {name: one for name, one in council.engines.items() if not one.is_instinct}
        self._said: set[tuple[str, str]] = set()

    def warnings(self, reports: dict[str, dict[str, Any]]) -> list[str]:
        """Each kind of failure is given once for an engine, and none once the engine has worked."""
        found = []
        for name, engine in list(self.unproven.items()):
            report = reports.get(name) or {}
            answered, all_fell_back = report.get("answered", 0), report.get("fallback_rate") == 1
            is_down = report.get("workers") and report.get("state") == "down"
            reason = report.get("last_fault") or (report["reason"] if is_down else None)
            if report.get("state") == "waking":
                continue
            # A fault that passes on the next try is no cause for alarm.
            if reason and (all_fell_back or is_down or (not answered and _is_lasting(reason))):
                text, kind = f"{reason}; {mend_for(reason, engine)}", plain_reason(reason)
            elif answered and all_fell_back:
                text = kind = UNUSABLE
            else:
                if answered >= PROVEN_AFTER:
                    del self.unproven[name]
                continue
            if (name, kind) not in self._said:
                self._said.add((name, kind))
                opening = f"Warning: the engine {name} is failing, so instinct stands in for it"
                found.append(plain_line(f"{opening}: {text}.", 1000))
        return found


def watch_engines(info: StackFile, council: Council) -> None:
    """In a thread, so that a slow orchestrator never holds up the supervisor."""
    alarm = EngineAlarm(council)

    def watch() -> None:
        pause_s = POLL_S
        while alarm.unproven:
            for line in alarm.warnings(probes.engine_reports(info.api, info.operator_token) or {}):
                announce(line)
            time.sleep(pause_s)
            pause_s = min(pause_s * 1.02, SLOWEST_POLL_S)

    threading.Thread(target=watch, daemon=True).start()


def _is_lasting(reason: str) -> bool:
    return fault_in(reason) in _LASTING
