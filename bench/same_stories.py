"""Whether another checkout plays the same stories of wood-classic, on instinct.

It exits with 1 if one differs.

python -m bench.same_stories PATH [--seeds 200] [--first 1000]

PATH is a checkout with its own .venv, such as a release.
"""

import argparse
import subprocess
import sys
from pathlib import Path

# Both checkouts run it, and the first release had no scenario but that one.
PLAY = """
import hashlib, json, sys
from ttwcore import scenarios
from ttwlab.patrons import reckless
from ttwlab.schemer import Schemer
from ttwlab.story import Story

def begin(seed):
    if not hasattr(scenarios, "CLASSIC"):
        return Story.begin(seed)
    return Story.of(scenarios.shipped_scenario(scenarios.CLASSIC), seed)

for seed in range(*map(int, sys.argv[1:])):
    for name, patron in (("careful schemer", Schemer()), ("reckless schemer", reckless)):
        story = begin(seed).play(patron)
        events = json.dumps([event.flat() for event in story.events], sort_keys=True).encode()
        print(seed, name, story.state.digest, hashlib.sha256(events).hexdigest())
"""


def stories(python: str | Path, first: int, seeds: int) -> list[str]:
    command = [python, "-I", "-c", PLAY, str(first), str(first + seeds)]
    return subprocess.check_output(command, text=True).splitlines()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--first", type=int, default=1000)
    args = parser.parse_args()
    if not (other := args.path / ".venv/bin/python").exists():
        parser.error(f"{other} is missing; run `make .venv/.game` in that checkout")
    here, there = (stories(python, args.first, args.seeds) for python in (sys.executable, other))
    differing = [mine for mine, theirs in zip(here, there, strict=True) if mine != theirs]
    for story in differing:
        print("differs: seed", story.rsplit(" ", 2)[0])
    print(f"{len(here) - len(differing)} of {len(here)} stories have the same digest and events")
    sys.exit(bool(differing))


if __name__ == "__main__":
    main()
