"""The default council against a release's: the first download, a turn's wait, and memory.

python -m bench.turn_speed PATH [--turns 8]

PATH is a checkout of the release, with `make .venv/.game` run in it. Each stack starts with empty
caches. All three then run together and take turns, so that whatever else the machine does falls on
all alike. A turn is timed after the release's narrator has finished and the player has thought.
"""

import argparse
import json
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import psutil

from bench.promises import claim, finish
from testbed.player import Player, ok
from testbed.stack import TTW, Stack, ttw_of, wait_for
from ttwcore.engines.council import load_council

THINKS_S = 3
CREATURES = ("pip", "oona", "fenn", "mossback", "bramble")
LINES = ("You are the cleverest in the wood.", "What are you after?", "Nice weather today.")


def received_mb() -> float:
    cards = psutil.net_io_counters(pernic=True)
    return sum(one.bytes_recv for name, one in cards.items() if not name.startswith("lo")) / 1e6


def memory_mb(stack: Stack) -> float:
    """Each process's share of what it maps, so that nothing shared is counted twice."""
    return sum(process.memory_full_info().pss for process in stack.family()) / 1e6


def timed(call) -> float:
    started = time.monotonic()
    call()
    return time.monotonic() - started


def turn_after_thinking(player: Player, turn: int, moves: bool) -> float:
    """With `moves`, it thinks, makes two and plays at once, which is the worst case."""
    time.sleep(THINKS_S)
    if moves:
        for at in (turn, turn + 1):
            move = {"kind": "bribe", "target": CREATURES[at % len(CREATURES)], "amount": 5}
            ok(player.post("/moves", move))
    seconds = timed(player.turn)
    player.narration(turn)
    return seconds


def start(
    opened: ExitStack, root: Path, name: str, council: str, caches: str, program=TTW
) -> Stack:
    env = {"TTW_CACHE_DIR": str(root / caches / "ttw"), "HF_HOME": str(root / caches / "hub")}
    env |= {"PYTHONPATH": ""} if program != TTW else {}
    stack = opened.enter_context(Stack(root / name, council, env=env, program=program, cwd=root))
    stack.wait_for_engines()
    return stack


def hears(player: Player) -> bool:
    return player.post("/talk/quote", {"target": "pip", "text": "Hello."}).is_success


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path)
    parser.add_argument("--turns", type=int, default=8)
    args, plain = parser.parse_args(), load_council("local").model_dump(exclude_unset=True)
    for engine in plain["engines"].values():
        engine["think_ahead"] = False
    with tempfile.TemporaryDirectory() as folder, ExitStack() as opened:
        root, before = Path(folder), received_mb()
        release = start(opened, root, "release", "local", "theirs", ttw_of(args.release))
        between = received_mb()
        ahead = start(opened, root, "ahead", "local", "ours")
        wait_for(partial(hears, Player(ahead)), "the listener", 300)
        theirs, ours = between - before, received_mb() - between
        claim(ours <= theirs, f"the first download is {ours:.0f} MB, against {theirs:.0f}")

        (root / "plain.yaml").write_text(json.dumps(plain))
        off = start(opened, root, "off", str(root / "plain.yaml"), "ours")
        stacks = {"release": release, "off": off, "on": ahead, "on, two moves": ahead}
        players = {name: Player(stack, seed=2000) for name, stack in stacks.items()}
        took = defaultdict(list)
        for turn in range(1, args.turns + 1):
            for name, player in players.items():
                took[name].append(turn_after_thinking(player, turn, "moves" in name))
                # Its next thoughts must not fall in another's timing.
                time.sleep(1.5 * (stacks[name] is ahead))
        medians = {name: statistics.median(seconds) for name, seconds in took.items()}
        for name, least in (("off", 3), ("on", 15), ("on, two moves", 0)):
            speed = medians["release"] / medians[name]
            text = f"a turn takes {medians[name]:.2f} s against {medians['release']:.2f}"
            claim(speed >= least, f"think-ahead {name}: {text}, {speed:.1f} times as fast")
        digests = {players[name].view()["digest"] for name in ("off", "on")}
        claim(len(digests) == 1, "the story is the same with think-ahead on and off")
        fallbacks = [
            row
            for one in players.values()
            for row in one.traces("creature")
            if row["outcome"] == "fallback"
        ]
        claim(not fallbacks, f"{len(fallbacks)} decisions fell back")

        answers = []
        for target, text in zip(CREATURES * 3, LINES * 3, strict=False):
            talker = Player(ahead, seed=len(answers))
            time.sleep(1.5)
            answers.append(timed(partial(talker.post, "/talk", {"target": target, "text": text})))
        print(f"     a spoken answer takes {statistics.median(answers):.2f} s")
        off.stop()
        ours, theirs = memory_mb(ahead), memory_mb(release)
        claim(ours <= theirs, f"the stack takes {ours:.0f} MB, against {theirs:.0f}")
    finish()


if __name__ == "__main__":
    main()
