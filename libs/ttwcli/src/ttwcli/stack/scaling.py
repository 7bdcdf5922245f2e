"""How many workers an engine has: `ttw scale` writes it to a file, which the stack follows."""

import contextlib
import time
from pathlib import Path

from ttwcli.stack.child import StackFault
from ttwcli.stack.folders import DataDir, write_private
from ttwcli.stack.services import SERVICES, WORKER, Wiring, worker_name
from ttwcli.stack.stackfile import read_stack
from ttwcli.stack.supervisor import Supervisor
from ttwcore.contracts.base import BadInput

MAX_WORKERS = 64


def scale(data_dir: Path | None, engine: str, count: int) -> None:
    """Returns once the running stack lists `count` workers for the engine."""
    if not 0 <= count <= MAX_WORKERS:
        raise BadInput(f"N: must be from 0 to {MAX_WORKERS} (got {count})")
    engines = read_stack(data_dir).workers
    if engine not in engines:
        raise BadInput(f"ENGINE: no engine is called {engine!r}; use {', '.join(engines)}")
    folder = DataDir.of(data_dir)
    write_private(folder.scale_file(engine), str(count))
    deadline = time.monotonic() + 60
    while len(read_stack(data_dir).pids(worker_name(engine))) != count:
        if time.monotonic() > deadline:
            raise StackFault(f"{engine} did not reach {count} workers; see {folder.logs}")


def follow_scale_files(
    supervisor: Supervisor, folder: DataDir, wiring: Wiring, workers: dict[str, int]
) -> None:
    """Brings `workers` up to date with the files, and the processes with `workers`."""
    for engine in workers:
        with contextlib.suppress(OSError, ValueError):
            workers[engine] = min(max(int(folder.scale_file(engine).read_bytes()), 0), MAX_WORKERS)
        name = worker_name(engine)
        active = [each for each in supervisor.children if each.name == name and not each.retiring]
        for child in active[workers[engine] :]:
            supervisor.retire(child)
        for _ in range(workers[engine] - len(active)):
            supervisor.start(wiring.command(SERVICES[WORKER], engine))
