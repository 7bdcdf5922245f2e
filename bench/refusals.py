"""What a refused request costs: python -m bench.refusals [--megabytes 2 8 30] [--only NAME ...]

Each body goes, with no token, to an orchestrator in a fresh process, under a cap on memory and
time. The cost is how far that process's peak of resident memory rises. It needs Linux.
"""

import argparse
import re
import resource
import signal
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import httpx

from bench.promises import claim, finish
from testbed.memory import MemoryMesh

MOST_TIMES = 20
CAP_BYTES, CAP_S = 2_000_000_000, 60
NODE = '"id":"a","at":[0,0],"phase":"research","task":"t"'
WIDE = "\U00020000"
"""With one such character, Python keeps a whole string at four bytes a character."""


def many(item: str, size: int, most: int) -> str:
    """`#` stands for a number. `~` is padding, by which `most` items make up the size."""
    count = min(most, size // (len(item) + 1 + 5 * item.count("#")))
    item = item.replace("~", "x" * max(0, size // count - len(item) - 6))
    return ",".join(item.replace("#", str(number)) for number in range(count))


def within(frame: str, item: str, most: int = 190_000) -> Callable[[int], str]:
    return lambda size: frame.replace("@", many(item, size, most))


def wrong_nodes(size: int) -> str:
    node = within("{@}", '"k#~":0', 190)(size // 1000)
    return within('{"board":{"nodes":[@]}}', node, 1000)(size)


BODIES: dict[str, Callable[[int], str]] = {
    "unknown fields": within("{@}", '"k#":0', 10**9),
    "fewer, longer unknown fields": within("{@}", '"k#~":0'),
    "wrong sources": within('{"sources":{@}}', '"k#~":0'),
    "wrong cards": within('{"deck":[@]}', '"?~"'),
    "empty objects": within('{"deck":[@]}', "{}", 10**9),
    "small objects": within('{"deck":[@]}', '{"~":0}', 95_000),
    "nested lists": lambda size: "[" * size,
    "wrong nodes": wrong_nodes,
    "wrong edges": within('{"board":{"nodes":[{' + NODE + ',"context":[@]}]}}', '"?~"'),
    "endless edges": within('{"board":{"nodes":[{' + NODE + ',"requires":[@]}]}}', '"b#"'),
    "wrong scenario": within('{"scenario":{"creatures":{@}}}', '"k#~":0'),
    "one wide name": lambda size: '{"cast":{"' + "k" * size + WIDE + '":0}}',
    "one wide value": lambda size: '{"seed":"' + "k" * size + WIDE + '"}',
}


def write(name: str, size: int, file: Path) -> None:
    file.write_text(BODIES[name](size))


def peak_bytes() -> int:
    return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def cost(file: Path) -> tuple[int, int, int, float]:
    """The answer's status and length, the bytes of memory, and the seconds."""
    resource.setrlimit(resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
    signal.alarm(CAP_S)
    options = {"headers": {"Content-Type": "application/json"}, "timeout": CAP_S}
    with MemoryMesh() as mesh, httpx.Client(trust_env=False, **options) as http:
        for warming in (BODIES["wrong nodes"](20_000), BODIES["wrong scenario"](20_000)):
            http.post(f"{mesh.api}/v1/runs", content=warming)
        Path("/proc/self/clear_refs").write_text("5")
        before, started = peak_bytes(), time.monotonic()
        with file.open("rb") as body:
            answer = http.post(f"{mesh.api}/v1/runs", content=body)
        took = time.monotonic() - started
        return answer.status_code, len(answer.content), peak_bytes() - before, took


def freshly(function, *arguments):
    with ProcessPoolExecutor(1, get_context("fork")) as pool:
        return pool.submit(function, *arguments).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=float, nargs="+", default=[0.5, 2, 8, 30])
    parser.add_argument("--only", nargs="+", choices=BODIES, default=list(BODIES))
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "body.json")
        for name in args.only:
            for megabytes in args.megabytes:
                freshly(write, name, int(megabytes * 1e6), file)
                size, (status, length, spent, took) = file.stat().st_size, freshly(cost, file)
                claim(
                    status in (413, 422) and length < 2500 and spent <= MOST_TIMES * size,
                    f"{name}, {size / 1e6:.1f} MB: {status} in {took:.2f} s, "
                    f"with {spent / size:.1f} times its size in memory",
                )
    finish()


if __name__ == "__main__":
    main()
