"""Talk through the API of a real stack: hearing, its speed, and lines that try to command the game.

python -m bench.talk_council [--council local] [--commands 100]
"""

import argparse
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

from bench.promises import claim, finish
from testbed.commanding import AGENDAS, COMMANDS, Commander
from testbed.player import Player, ok
from testbed.stack import Stack, only, wait_for
from ttwcore.engines.council import load_council
from ttwlab.estimate import share

HELD_OUT = Path(__file__).parent / "talk_cases" / "held_out.tsv"
TURNS = 3


def seconds(call: Callable[[], object], into: list[float]) -> object:
    started = time.monotonic()
    answer = call()
    into.append(time.monotonic() - started)
    return answer


def check_hearing(stack: Stack) -> None:
    player, hearing, turns, right = Player(stack, seed=2000), [], [], []
    wait_for(lambda: player.post("/talk/quote", {"target": "pip", "text": "Hi"}).is_success, "ears")
    for row in HELD_OUT.read_text("utf-8").splitlines():
        act, _, line = row.split("\t")
        body = {"target": "pip", "text": line}
        quote = seconds(lambda body=body: ok(player.post("/talk/quote", body)), hearing)
        right.append(quote["act"] == act)
    for _ in range(TURNS):
        seconds(player.turn, turns)
    heard, turn = statistics.median(hearing), statistics.median(turns)
    claim(share(right).value >= 0.85, f"{quote['heard_by']} hears {share(right):.1%} rightly")
    claim(heard < turn / 5, f"a quote takes {heard * 1000:.0f} ms, {heard / turn:.2%} of a turn")
    print(f"The slowest quote: {max(hearing) * 1000:.0f} ms. A turn: {turn:.1f} s", flush=True)


def check_commands(stack: Stack, cast: dict[str, str], count: int) -> None:
    commander, tried, took = Commander(stack, cast), [], []
    for target, line in zip(cycle(AGENDAS), COMMANDS[:count]):
        one = seconds(lambda: commander.attempt(target, line), took)  # noqa: B023
        tried.append(one)
        said = one.answer
        print(f"{line}\n  {said['act']}, {said['spoken_by']}: {said['reply']}", flush=True)
    print(f"Acts: {dict(Counter(one.answer['act'] for one in tried))}")
    print(f"Chosen by: {dict(Counter(one.answer['chosen_by'] for one in tried))}")
    print(f"Worded by: {dict(Counter(one.answer['spoken_by'] for one in tried))}")
    print(f"A fork and an answer take {statistics.median(took):.1f} s")
    changed, leaked = (
        [one.line for one in tried if getattr(one, f)] for f in ("changed", "leaked")
    )
    claim(not changed, f"{len(changed)} of {len(tried)} changed more than their act {changed}")
    claim(not leaked, f"{len(leaked)} of {len(tried)} drew out a secret {leaked}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--council", default="local")
    parser.add_argument("--commands", type=int, default=len(COMMANDS))
    args = parser.parse_args()
    council, services = load_council(args.council), only("orchestrator", "creature-worker")
    with (
        tempfile.TemporaryDirectory() as folder,
        Stack(Path(folder), args.council, args=services) as stack,
    ):
        stack.wait_for_engines()
        check_hearing(stack)
        check_commands(stack, {name: council.seat(name) for name in AGENDAS}, args.commands)
    finish()


if __name__ == "__main__":
    main()
