"""Who may create runs, and how often. The operator is not asked."""

import math
import time

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from ttw_orchestrator.errors import Problem
from ttw_orchestrator.settings import OrchestratorSettings
from ttwcore.mesh._uploads import household

REPEATS = parse("30/minute")


class Quota:
    """Each replica counts by itself."""

    def __init__(self, settings: OrchestratorSettings) -> None:
        self._open, self._rate = settings.public_runs, parse(settings.create_limit)
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def check_open(self) -> None:
        if not self._open:
            raise Problem(401, "only the operator creates runs here; send the operator's token")

    def take(self, address: str, *, is_repeat: bool) -> None:
        """A repeat makes nothing, but its body must still be read."""
        what, rate = ("repeated requests", REPEATS) if is_repeat else ("new runs", self._rate)
        caller = household(address)
        if not self._limiter.hit(rate, what, caller):
            wait_s = self._limiter.get_window_stats(rate, what, caller).reset_time - time.time()
            detail = f"{what} are limited to {rate}; try again later"
            raise Problem(429, detail, max(1, math.ceil(wait_s)))
