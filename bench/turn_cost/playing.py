"""What both comparisons share: playing turns over HTTP, and reading a stack's meters."""

import asyncio
import sys
import time
from collections import Counter

import httpx

from bench.rig import Line, cpu_ms
from testbed.stack import Stack

AT_ONCE = 64
# Followers work after the answer has gone, and that is part of the turn's cost.
FOLLOWERS_S = 6


class OverHttp:
    def __init__(self, api: str, scenario: str, token: str = "") -> None:
        self._scenario = scenario
        self._lines = [Line(api, token) for _ in range(AT_ONCE)]
        self.runs: list[str] = []

    async def start(self) -> None:
        self.runs = [
            await line.new_run(seed, scenario=self._scenario)
            for seed, line in enumerate(self._lines)
        ]

    async def turn(self, run: int) -> None:
        await self._lines[run].turn(self.runs[run])


async def play(arm, runs: int, turns: int) -> list[float]:
    async def one_run(run: int) -> list[float]:
        times = []
        for _ in range(turns):
            started = time.perf_counter()
            await arm.turn(run)
            times.append((time.perf_counter() - started) * 1000)
        return times

    return [ms for times in await asyncio.gather(*map(one_run, range(runs))) for ms in times]


async def quiet(stack: Stack) -> None:
    """Until the followers have caught up, so that their work falls on no other arm."""
    await asyncio.sleep(FOLLOWERS_S)
    while True:
        before = sum(cpu_ms(stack.family()).values())
        await asyncio.sleep(1)
        if sum(cpu_ms(stack.family()).values()) - before < 100:
            return


def by_service(stack: Stack, spent: dict[int, float]) -> Counter[str]:
    names = {one["pid"]: one["name"].partition(":")[0] for one in stack.info["processes"]}
    totals: Counter[str] = Counter()
    for pid, ms in spent.items():
        totals[names.get(pid, "client and supervisor")] += ms
    return totals


def exit_on_fallbacks(stack: Stack) -> None:
    lines = httpx.get(f"{stack.api}/metrics").text.splitlines()
    if fell_back := [line for line in lines if line.startswith("ttw_fallbacks_total")]:
        sys.exit(f"some turns fell back, so these figures do not count: {fell_back}")
