"""How soon `ttw up` is ready with warm caches, and how much memory the mesh holds.

Run it as `python -m bench.startup`. It exits 1 if a target is missed.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from testbed.stack import Stack
from ttwcore.client import Client

READY_TARGET_S = 10
MEMORY_TARGET_MB = 1000


def play(stack: Stack, turns: int) -> None:
    with Client(stack.api, stack.operator_token) as client:
        run = client.create_run(seed=1).id
        for _ in range(turns):
            client.play_turn(run)


def resident_mb(stack: Stack) -> dict[str, float]:
    """Resident memory, in which shared pages count once for each process."""
    names = {process["pid"]: process["name"] for process in stack.info["processes"]}
    sizes: dict[str, float] = {}
    for process in stack.family():
        name = names.get(process.pid) or names.get(process.ppid(), "ttw up")
        sizes[name] = sizes.get(name, 0) + process.memory_info().rss / 1e6
    return sizes


def import_gradio_s() -> float:
    """The floor for any start with a console, which also shows how busy the machine is."""
    started = time.monotonic()
    subprocess.run([sys.executable, "-c", "import gradio"], check=True)
    return time.monotonic() - started


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--council", default="local")
    parser.add_argument("--starts", type=int, default=5)
    parser.add_argument("--turns", type=int, default=3, help="played before memory is read")
    options = parser.parse_args()
    ready, engines, floor = [], [], []
    with tempfile.TemporaryDirectory() as folder:
        with Stack(Path(folder), options.council) as stack:
            stack.wait_for_engines()
            play(stack, options.turns)
            memory = resident_mb(stack)
        for _ in range(options.starts):
            floor.append(import_gradio_s())
            started = time.monotonic()
            with Stack(Path(folder), options.council) as stack:
                ready.append(time.monotonic() - started)
                stack.wait_for_engines()
                engines.append(time.monotonic() - started)
    models_mb, median = memory.pop("ollama", 0) + memory.pop("models", 0), statistics.median(ready)
    mesh_mb = sum(memory.values())
    for name, size in sorted(memory.items(), key=lambda item: -item[1]):
        print(f"  {name:<26} {size:5.0f} MB")
    print(f"mesh without models: {mesh_mb:.0f} MB (target: under {MEMORY_TARGET_MB})")
    print(f"the models and their server: {models_mb:.0f} MB")
    print(f"ready: median {median:.1f} s, worst {max(ready):.1f} s (target: {READY_TARGET_S})")
    print(f"ready, over a bare `import gradio`: {median / statistics.median(floor):.1f} times")
    print(f"engines ready: median {statistics.median(engines):.1f} s")
    print(f"cores: {psutil.cpu_count()}, load average: {psutil.getloadavg()[0]:.1f}")
    return int(median > READY_TARGET_S or mesh_mb >= MEMORY_TARGET_MB)


if __name__ == "__main__":
    sys.exit(main())
