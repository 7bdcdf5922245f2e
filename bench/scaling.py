"""Turns a second against workers, on an engine of fixed latency with few slots for each worker.

Run it as `python -m bench.scaling`. It exits 1 if four workers give under 3.5 times the turns of
one, if a slow engine delays runs that do not use it, or if scaling loses anything.
"""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil

from testbed.crowd import Crowd, two_engine_stack
from testbed.fake_engine import FakeEngine, completion, obeying

SLOTS = 2
SPEED_UP_TARGET = 3.5
DELAY_LIMIT = 1.1


def taking(seconds: float):
    return lambda body: time.sleep(seconds) or completion(obeying(body))


def turns_a_second(crowd: Crowd, seconds: float) -> float:
    """Turns in the window, each counted by the part of it that falls inside."""
    start = time.monotonic()
    time.sleep(seconds)
    end, count = time.monotonic(), len(crowd.turns)
    crowd.wait_for_turns(count + 2 * len(crowd.threads))
    inside = (
        max(0, min(end, stop) - max(start, began)) / (stop - began) for began, stop in crowd.turns
    )
    return sum(inside) / (end - start)


def median_turn_s(stack, seconds: float) -> float:
    with Crowd(stack, "quick", 1) as crowd:
        time.sleep(seconds)
    return statistics.median(stop - began for began, stop in crowd.turns)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--latency", type=float, default=1, help="of the engine, in seconds")
    parser.add_argument("--seconds", type=float, default=15, help="for each measurement")
    options = parser.parse_args()
    rates = {}
    with tempfile.TemporaryDirectory() as folder, FakeEngine() as quick, FakeEngine() as slow:
        quick.behave, slow.behave = taking(options.latency), taking(5 * options.latency)
        with two_engine_stack(Path(folder), quick, slow, SLOTS) as (stack, scale):
            # One crowd throughout, so every change of workers falls in the middle of its runs.
            with Crowd(stack, "quick", 6 * SLOTS) as crowd:
                for workers in (1, 4, 2):
                    scale("quick", workers)
                    crowd.wait_for_turns(len(crowd.turns) + len(crowd.threads))
                    rates[workers] = turns_a_second(crowd, options.seconds)
            played, calls, fallbacks = len(crowd.turns), len(quick.requests), crowd.fallbacks()
            decisions = len(crowd.traces())
            alone_s = median_turn_s(stack, options.seconds)
            with Crowd(stack, "slow", 3 * SLOTS):
                beside_s = median_turn_s(stack, options.seconds)
    speed_up, delay = rates[4] / rates[1], beside_s / alone_s
    for workers, rate in sorted(rates.items()):
        print(f"workers: {workers}, turns a second: {rate:.2f}")
    print(f"four workers over one: {speed_up:.2f} times (target: {SPEED_UP_TARGET})")
    print(f"a turn alone: {alone_s:.3f} s, beside a full slow engine: {beside_s:.3f} s")
    print(f"  {delay:.2f} times (limit: {DELAY_LIMIT})")
    print(f"from 1 to 4 to 2 workers: {played} turns, {decisions} decisions, {calls} model calls,")
    print(f"  {fallbacks} fallbacks")
    print(f"cores: {psutil.cpu_count()}, load average: {psutil.getloadavg()[0]:.1f}")
    lost = fallbacks or calls != decisions
    return int(speed_up < SPEED_UP_TARGET or delay > DELAY_LIMIT or bool(lost))


if __name__ == "__main__":
    sys.exit(main())
