"""Whether age, a full store or a long life slows the mesh, and how fast a replay is.

python -m bench.endurance [--age 1000] [--stored 10000] [--life 20000] [--sample 200]
"""

import argparse
import asyncio
import statistics
import time

import psutil
import uvloop
from redis import Redis

from bench.rig import Line, instinct_mesh
from testbed.player import Player
from testbed.stack import Stack
from ttwcore.run.export import Export, replay
from ttwcore.scenarios import load_setup

STORY = 30
AT_ONCE = 16
LIGHT = ("--without=console",)


def line_to(stack: Stack) -> Line:
    return Line(stack.api, stack.operator_token)


async def young_turns(line: Line):
    """Turns of runs that are never more than a story old."""
    for seed in range(10**6):
        run = await line.new_run(seed)
        for _ in range(STORY):
            yield run


def player_of(stack: Stack, run: str) -> Player:
    return Player.of(stack, {"id": run, "token": stack.operator_token})


async def old_against_young(stack: Stack, age: int, sample: int) -> None:
    line, redis = line_to(stack), Redis.from_url(stack.info["servers"]["redis"])
    old, young = await line.new_run(1), young_turns(line)
    started = time.perf_counter()
    for _ in range(age):
        await line.turn(old)
    live_s = time.perf_counter() - started
    export = Export.model_validate(player_of(stack, old).export())
    setup, started = load_setup(export.header, export.texts), time.perf_counter()
    mismatch = replay(setup, export).mismatch
    speed = live_s / (time.perf_counter() - started)
    print(f"replay: {speed:.1f} times as fast as live play (target: 5); mismatch: {mismatch}")
    keys = redis.keys(f"ttw:run:{old}:*")
    print(
        f"stored: {sum(redis.memory_usage(key, samples=0) for key in keys) / age:,.0f} bytes a turn"
    )

    redis.config_set("auto-aof-rewrite-percentage", 0)
    times, written = ([], []), ([], [])
    for _ in range(sample):
        for arm, run in enumerate((old, await anext(young))):
            before = redis.info("persistence")["aof_current_size"]
            times[arm].append(await line.turn(run))
            await asyncio.sleep(0.03)
            written[arm].append(redis.info("persistence")["aof_current_size"] - before)
    redis.config_set("auto-aof-rewrite-percentage", 100)
    for name, (aged, fresh) in (("ms", times), ("bytes written", written)):
        aged, fresh = statistics.median(aged), statistics.median(fresh)
        print(f"{name} a turn: {aged:,.1f} old, {fresh:,.1f} young: {aged / fresh:.2f} (max 1.2)")
    markets = player_of(stack, old).events("market")[-sample:]
    print(f"the old run traded on {sum(bool(one['trades']) for one in markets)} of {sample} turns")


async def full_against_empty(full: Stack, stored: int, sample: int) -> None:
    async def fill(line: Line) -> None:
        for seed in range(stored // AT_ONCE):
            await line.new_run(seed)

    await asyncio.gather(*(fill(line_to(full)) for _ in range(AT_ONCE)))
    with instinct_mesh(LIGHT) as empty:
        while sum(one.cpu_percent(0.2) for one in full.family()) > 25:
            pass  # Its followers are still catching up with the new runs.
        lines = [line_to(full), line_to(empty)]
        runs, times = [young_turns(line) for line in lines], ([], [])
        for _ in range(sample):
            for arm, line in enumerate(lines):
                times[arm].append(await line.turn(await anext(runs[arm])))
                await asyncio.sleep(0.03)
    held = psutil.Process(full.pid("orchestrator")).memory_info().rss / 1e6
    print(f"the orchestrator holds {held:.0f} MB beside them")
    crowded, alone = map(statistics.median, times)
    print(
        f"ms a turn: {crowded:.1f} beside {stored:,} runs, {alone:.1f} alone: {crowded / alone:.2f}"
    )


async def long_life(stack: Stack, life: int) -> None:
    async def play(line: Line) -> None:
        runs = young_turns(line)
        for _ in range(life // 4 // AT_ONCE + 1):
            await line.turn(await anext(runs))

    memory: dict[str, list[int]] = {}
    for _ in range(4):
        await asyncio.gather(*(play(line_to(stack)) for _ in range(AT_ONCE)))
        for one in stack.info["processes"]:
            memory.setdefault(one["name"], []).append(psutil.Process(one["pid"]).memory_info().rss)
    print(f"MB after each quarter of {life:,} turns (Redis holds the runs themselves):")
    for name, sizes in memory.items():
        print(f"  {name:26}", *(f"{size / 1e6:6.0f}" for size in sizes))


async def main(args: argparse.Namespace) -> None:
    with instinct_mesh(LIGHT) as stack:
        if args.age:
            await old_against_young(stack, args.age, args.sample)
        if args.life:
            await long_life(stack, args.life)
        if args.stored:
            await full_against_empty(stack, args.stored, args.sample)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for flag, default in (("age", 1000), ("stored", 10_000), ("life", 20_000), ("sample", 200)):
        parser.add_argument(f"--{flag}", type=int, default=default)
    uvloop.run(main(parser.parse_args()))
