"""python -m bench.turn_cost [--rounds 5] [--turns 500] [--against PATH]

The arms take turns, round by round. Every creature and the narrator play on instinct.
All but the arm `wood` play `wood-classic`.
"""

import argparse
import asyncio
import contextlib
import statistics
import subprocess
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import psutil
import uvloop

from bench.rig import cpu_ms, instinct_mesh
from bench.turn_cost.against import compare
from bench.turn_cost.bare import WORKERS, Bare
from bench.turn_cost.playing import (
    AT_ONCE,
    FOLLOWERS_S,
    OverHttp,
    by_service,
    exit_on_fallbacks,
    play,
    quiet,
)
from testbed.stack import Stack, clean_env, free_port, ttw_of, wait_for
from ttwcli.stack.probes import listens
from ttwcore.scenarios import CLASSIC, WOOD


@contextlib.contextmanager
def spawned(stack: Stack, *argv: str):
    env = clean_env({"TTW_NATS_URL": stack.info["servers"]["nats"]})
    process = subprocess.Popen([sys.executable, "-m", *argv], env=env)
    try:
        yield psutil.Process(process.pid)
    finally:
        process.kill()
        process.wait()


async def measure(stack: Stack, children: contextlib.ExitStack, rounds: int, turns: int) -> None:
    port = free_port()
    bare, mesh = Bare(), OverHttp(stack.api, CLASSIC, stack.operator_token)
    wood = OverHttp(stack.api, WOOD, stack.operator_token)
    graph = OverHttp(f"http://127.0.0.1:{port}", CLASSIC)
    await bare.start(stack.info["servers"])
    workers = [
        children.enter_context(spawned(stack, "bench.turn_cost.bare", str(n)))
        for n in range(WORKERS)
    ]
    database = str(stack.data_dir / "graph.sqlite")
    server = children.enter_context(spawned(stack, "bench.turn_cost.graph", str(port), database))
    wait_for(lambda: listens(port), "LangGraph's server", 120)
    await asyncio.gather(mesh.start(), wood.start(), graph.start())
    me, servers = psutil.Process(), [psutil.Process(stack.pid(name)) for name in ("nats", "redis")]
    arms = {
        "bare": (bare, [me, *servers, *workers]),
        "mesh": (mesh, [me, *stack.family()]),
        "wood": (wood, [me, *stack.family()]),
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
    for _ in range(rounds):
        for name, (arm, processes) in arms.items():
            before = cpu_ms(processes)
            await play(arm, 1, turns)
            await asyncio.sleep(FOLLOWERS_S if arm in (mesh, wood) else 0)
            spent = {pid: (ms - before[pid]) / turns for pid, ms in cpu_ms(processes).items()}
            cpu[name].append(sum(spent.values()))
            if name == "mesh":
                by_process += by_service(stack, {pid: ms / rounds for pid, ms in spent.items()})
        # One process on one core says nothing of throughput, so LangGraph's arm is left out.
        for name, arm in (("bare", bare), ("mesh", mesh)):
            started = time.perf_counter()
            times = await play(arm, AT_ONCE, 30 if name == "bare" else 8)
            rate[name].append(len(times) / (time.perf_counter() - started))
            waits[name] += times
            if name == "mesh":
                await quiet(stack)

    print(f"| | CPU a turn, ms | Turns a second, {AT_ONCE} runs | p50, ms | p99, ms |")
    print("|---" * 5 + "|")
    for name in rate:
        cuts = statistics.quantiles(waits[name], n=100)
        figures = (statistics.median(cpu[name]), statistics.median(rate[name]), cuts[49], cuts[98])
        print("| {} | {:.1f} | {:.0f} | {:.0f} | {:.0f} |".format(name, *figures))
    for name in ("wood", "langgraph"):
        print(f"| {name} | {statistics.median(cpu[name]):.1f} | | | |")
    print("mesh CPU, ms:", ", ".join(f"{name} {ms:.1f}" for name, ms in by_process.most_common()))

    def ratio(figures, a: str, b: str) -> float:
        return statistics.median(x / y for x, y in zip(figures[a], figures[b], strict=True))

    print(f"CPU, mesh over bare: {ratio(cpu, 'mesh', 'bare'):.2f} (target: at most 3.5)")
    print(f"CPU, mesh on wood over bare: {ratio(cpu, 'wood', 'bare'):.2f}")
    print(f"CPU, mesh over LangGraph: {ratio(cpu, 'mesh', 'langgraph'):.2f} (target: under 1)")
    print(f"throughput, bare over mesh: {ratio(rate, 'bare', 'mesh'):.2f} (target: at most 6)")
    exit_on_fallbacks(stack)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--rounds", type=int, default=5)
parser.add_argument("--turns", type=int, default=500)
parser.add_argument(
    "--against",
    type=Path,
    metavar="PATH",
    help="compare a turn's CPU with that of another installed checkout, and with nothing else",
)
args = parser.parse_args()
other = ttw_of(args.against) if args.against else None
with instinct_mesh() as mesh_stack, contextlib.ExitStack() as spawn:
    if other:
        other_stack = spawn.enter_context(instinct_mesh(program=other))
        uvloop.run(compare(mesh_stack, other_stack, args.rounds, args.turns))
    else:
        uvloop.run(measure(mesh_stack, spawn, args.rounds, args.turns))
