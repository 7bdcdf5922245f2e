"""python -m bench.turn_cost [--rounds 5] [--turns 200]. The arms take turns, round by round."""

import argparse
import asyncio
import contextlib
import statistics
import subprocess
import sys
import time
from collections import Counter, defaultdict

import httpx
import psutil
import uvloop

from bench.rig import Line, cpu_ms, instinct_mesh
from bench.turn_cost.bare import WORKERS, Bare
from testbed.stack import Stack, clean_env, free_port, wait_for
from ttwcli.stack.probes import listens

AT_ONCE = 64
# Followers work after the answer has gone, and that is part of the turn's cost.
FOLLOWERS_S = 6


class OverHttp:
    def __init__(self, api: str, token: str = "") -> None:
        self._lines = [Line(api, token) for _ in range(AT_ONCE)]
        self.runs: list[str] = []

    async def start(self) -> None:
        self.runs = [await line.new_run(seed) for seed, line in enumerate(self._lines)]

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


@contextlib.contextmanager
def spawned(stack: Stack, *argv: str):
    env = clean_env({"TTW_NATS_URL": stack.info["servers"]["nats"]})
    process = subprocess.Popen([sys.executable, "-m", *argv], env=env)
    try:
        yield psutil.Process(process.pid)
    finally:
        process.kill()
        process.wait()


async def quiet(stack: Stack) -> None:
    """Until the followers have caught up, so that their work falls on no other arm."""
    await asyncio.sleep(FOLLOWERS_S)
    while True:
        before = sum(cpu_ms(stack.family()).values())
        await asyncio.sleep(1)
        if sum(cpu_ms(stack.family()).values()) - before < 100:
            return


async def measure(stack: Stack, children: contextlib.ExitStack, rounds: int, turns: int) -> None:
    port = free_port()
    bare, mesh = Bare(), OverHttp(stack.api, stack.operator_token)
    graph = OverHttp(f"http://127.0.0.1:{port}")
    await bare.start(stack.info["servers"])
    workers = [
        children.enter_context(spawned(stack, "bench.turn_cost.bare", str(n)))
        for n in range(WORKERS)
    ]
    database = str(stack.data_dir / "graph.sqlite")
    server = children.enter_context(spawned(stack, "bench.turn_cost.graph", str(port), database))
    wait_for(lambda: listens(port), "LangGraph's server", 120)
    await asyncio.gather(mesh.start(), graph.start())
    me, servers = psutil.Process(), [psutil.Process(stack.pid(name)) for name in ("nats", "redis")]
    arms = {
        "bare": (bare, [me, *servers, *workers]),
        "mesh": (mesh, [me, *stack.family()]),
        "langgraph": (graph, [me, server]),
    }
    for arm, _ in arms.values():
        await play(arm, AT_ONCE, 1)
    await quiet(stack)

    cpu, rate, waits, by_process = (
        defaultdict(list),
        defaultdict(list),
        defaultdict(list),
        Counter(),
    )
    names = {one["pid"]: one["name"].partition(":")[0] for one in stack.info["processes"]}
    for _ in range(rounds):
        for name, (arm, processes) in arms.items():
            before = cpu_ms(processes)
            await play(arm, 1, turns)
            await asyncio.sleep(FOLLOWERS_S if name == "mesh" else 0)
            spent = {pid: (ms - before[pid]) / turns for pid, ms in cpu_ms(processes).items()}
            cpu[name].append(sum(spent.values()))
            for pid, ms in spent.items() if name == "mesh" else ():
                by_process[names.get(pid, "client and supervisor")] += ms / rounds
        for name, (arm, _) in arms.items():
            started = time.perf_counter()
            times = await play(arm, AT_ONCE, 30 if name == "bare" else 8)
            rate[name].append(len(times) / (time.perf_counter() - started))
            waits[name] += times
            if name == "mesh":
                await quiet(stack)

    print(f"| | CPU a turn, ms | Turns a second, {AT_ONCE} runs | p50, ms | p99, ms |")
    print("|---" * 5 + "|")
    for name in arms:
        cuts = statistics.quantiles(waits[name], n=100)
        figures = (statistics.median(cpu[name]), statistics.median(rate[name]), cuts[49], cuts[98])
        print("| {} | {:.1f} | {:.0f} | {:.0f} | {:.0f} |".format(name, *figures))
    print("mesh CPU, ms:", ", ".join(f"{name} {ms:.1f}" for name, ms in by_process.most_common()))

    def ratio(figures, a: str, b: str) -> float:
        return statistics.median(x / y for x, y in zip(figures[a], figures[b], strict=True))

    print(f"CPU, mesh over bare: {ratio(cpu, 'mesh', 'bare'):.2f} (target: at most 6)")
    print(f"CPU, mesh over LangGraph: {ratio(cpu, 'mesh', 'langgraph'):.2f} (target: under 1)")
    print(f"throughput, bare over mesh: {ratio(rate, 'bare', 'mesh'):.2f} (target: at most 6)")
    fell_back = [
        line
        for line in httpx.get(f"{stack.api}/metrics").text.splitlines()
        if line.startswith("ttw_fallbacks_total")
    ]
    if fell_back:
        sys.exit(f"some turns fell back, so these figures do not count: {fell_back}")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--rounds", type=int, default=5)
parser.add_argument("--turns", type=int, default=500)
args = parser.parse_args()
with instinct_mesh() as mesh_stack, contextlib.ExitStack() as spawn:
    uvloop.run(measure(mesh_stack, spawn, args.rounds, args.turns))
