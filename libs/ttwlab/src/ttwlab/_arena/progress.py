"""Progress bars on a terminal, and a line now and then in a log."""

import contextlib
import time
from collections.abc import Iterator

from rich.console import Console
from rich.progress import Progress, TaskID

LINE_EVERY_S = 30


class _LoggedProgress(Progress):
    last_line = 0.0

    def advance(self, task_id: TaskID, advance: float = 1) -> None:
        super().advance(task_id, advance)
        if not self.console.is_terminal and time.monotonic() - self.last_line > LINE_EVERY_S:
            self.last_line = time.monotonic()
            told = ", ".join(f"{one.description} {one.percentage:.0f}%" for one in self.tasks)
            self.console.print(told, markup=False, highlight=False)


@contextlib.contextmanager
def shown_progress() -> Iterator[Progress]:
    console = Console(stderr=True)
    with _LoggedProgress(console=console, transient=True, speed_estimate_period=600) as progress:
        yield progress
