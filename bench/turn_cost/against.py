"""A turn's CPU in this checkout against another's. Both stacks run throughout, and take turns."""

import asyncio
import statistics
from collections import Counter

import orjson
import psutil

from bench.rig import Line, cpu_ms
from bench.turn_cost.playing import FOLLOWERS_S, by_service, exit_on_fallbacks, quiet
from testbed.stack import Stack

TARGET = 1.1
WARM_UP_TURNS = 64


async def story(stack: Stack, seed: int, turns: int) -> tuple[Counter[str], str]:
    """The CPU of a turn by service, in milliseconds, and the digest that the story ends on."""
    line = Line(stack.api, stack.operator_token)
    run, processes = await line.new_run(seed), [psutil.Process(), *stack.family()]
    before = cpu_ms(processes)
    for _ in range(turns):
        view = await line.post(f"/v1/runs/{run}/turns")
    await asyncio.sleep(FOLLOWERS_S)
    spent = {pid: (ms - before[pid]) / turns for pid, ms in cpu_ms(processes).items()}
    return by_service(stack, spent), orjson.loads(view)["digest"]


async def compare(here: Stack, there: Stack, rounds: int, turns: int) -> None:
    stacks = {"here": here, "there": there}
    await asyncio.gather(*(story(stack, -1, WARM_UP_TURNS) for stack in stacks.values()))
    await asyncio.gather(*map(quiet, stacks.values()))
    cpu: dict[str, list[Counter[str]]] = {name: [] for name in stacks}
    same = 0
    for seed in range(rounds):
        digests = set()
        # Each goes first in every other round, so that a drift of the machine favours neither.
        for name in sorted(stacks, reverse=bool(seed % 2)):
            spent, digest = await story(stacks[name], seed, turns)
            cpu[name].append(spent)
            digests.add(digest)
        same += len(digests) == 1

    print("| CPU a turn, ms | This checkout | The other |")
    print("|---" * 3 + "|")
    for service, _ in cpu["here"][0].most_common():
        medians = (statistics.median(one[service] for one in cpu[name]) for name in stacks)
        print("| {} | {:.2f} | {:.2f} |".format(service, *medians))
    totals = [[one.total() for one in cpu[name]] for name in stacks]
    print("| all | {:.2f} | {:.2f} |".format(*map(statistics.median, totals)))
    ratios = [mine / theirs for mine, theirs in zip(*totals, strict=True)]
    print("each round's ratio:", ", ".join(f"{ratio:.2f}" for ratio in ratios))
    ratio = statistics.median(ratios)
    print(f"CPU, this checkout over the other: {ratio:.2f} (target: at most {TARGET})")
    print(f"stories that ended on the same digest: {same} of {rounds}")
    for stack in stacks.values():
        exit_on_fallbacks(stack)
