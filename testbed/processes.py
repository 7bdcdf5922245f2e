"""Processes that a test starts by hand, each with a log, all ended when it is done."""

import os
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Self

from testbed.stack import wait_for
from ttwcli.stack.child import kill_group


class Processes:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.running: dict[str, subprocess.Popen[bytes]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self.running.values():
            if process.poll() is None:
                kill_group(process.pid)
            process.wait()

    def start(
        self, name: str, argv: Sequence[object], env: Mapping[str, str] | None = None
    ) -> subprocess.Popen[bytes]:
        """With these variables and next to no others. `ttw` and `python` are this Python's."""
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        with (self.folder / f"{name}.log").open("ab") as log:
            self.running[name] = subprocess.Popen(
                list(map(str, argv)),
                env={"PATH": path, "HOME": str(self.folder), **(env or {})},
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        return self.running[name]

    def log(self, name: str) -> str:
        return (self.folder / f"{name}.log").read_text(errors="replace")

    def wait_for(self, test: Callable[[], object], what: str, limit_s: float = 120) -> None:
        """Fails at once, with its log, if any process fails meanwhile."""

        def passes() -> object:
            for name, process in self.running.items():
                assert not process.poll(), f"{name} ended:\n{self.log(name)[-3000:]}"
            return test()

        wait_for(passes, what, limit_s)
