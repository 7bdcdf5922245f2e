"""How long a kind of job has lately taken, for the orchestrator's admission."""

import contextlib
import time
from collections.abc import Iterator


class JobTimer:
    def __init__(self) -> None:
        self.seconds = 0.0
        """Zero until a job has ended."""

    @contextlib.contextmanager
    def timing(self) -> Iterator[None]:
        started = time.monotonic()
        yield
        took = time.monotonic() - started
        self.seconds = (3 * self.seconds + took) / 4 if self.seconds else took
