"""A turn's CPU in this checkout against another's. Both stacks run throughout, and take turns."""

import asyncio
import statistics
from collections import Counter
from collections.abc import Sequence

import orjson

from bench.rig import Line, cpu_ms
from bench.turn_cost.playing import FOLLOWERS_S, by_service, exit_on_fallbacks, quiet
from testbed.stack import Stack

TARGET = 1.1
WARM_UP_TURNS = 60
# Short, so that whatever else the machine is doing falls on both stacks alike.
BLOCK = 10


async def one_round(
    stacks: Sequence[Stack], seed: int, turns: int
) -> tuple[list[Counter[str]], bool]:
    """Each stack's CPU for a turn by service, in milliseconds, and whether the stories agree."""
    lines = [Line(stack.api, stack.operator_token) for stack in stacks]
    paths = {line: f"/v1/runs/{await line.new_run(seed)}/turns" for line in lines}
    families, views = [stack.family() for stack in stacks], {}
    before = [cpu_ms(family) for family in families]
    for played in range(0, turns, BLOCK):
        for line, path in paths.items():
            for _ in range(min(BLOCK, turns - played)):
                views[line] = await line.post(path)
    await asyncio.sleep(FOLLOWERS_S)
    spent = [
        by_service(stack, {pid: (ms - was[pid]) / turns for pid, ms in cpu_ms(family).items()})
        for stack, family, was in zip(stacks, families, before, strict=True)
    ]
    return spent, len({orjson.loads(view)["digest"] for view in views.values()}) == 1


async def compare(here: Stack, there: Stack, rounds: int, turns: int) -> None:
    stacks = (here, there)
    await one_round(stacks, -1, WARM_UP_TURNS)
    await asyncio.gather(*map(quiet, stacks))
    results = [await one_round(stacks, seed, turns) for seed in range(rounds)]
    cpu = list(zip(*(spent for spent, _ in results), strict=True))
    same = sum(agree for _, agree in results)

    print("| CPU a turn, ms | This checkout | The other |")
    print("|---" * 3 + "|")
    for service, _ in cpu[0][0].most_common():
        medians = (statistics.median(one[service] for one in side) for side in cpu)
        print("| {} | {:.2f} | {:.2f} |".format(service, *medians))
    totals = [[one.total() for one in side] for side in cpu]
    print("| all | {:.2f} | {:.2f} |".format(*map(statistics.median, totals)))
    ratios = [mine / theirs for mine, theirs in zip(*totals, strict=True)]
    print("each round's ratio:", ", ".join(f"{ratio:.2f}" for ratio in ratios))
    ratio = statistics.median(ratios)
    print(f"CPU, this checkout over the other: {ratio:.2f} (target: at most {TARGET})")
    print(f"stories that ended on the same digest: {same} of {rounds}")
    for stack in stacks:
        exit_on_fallbacks(stack)
