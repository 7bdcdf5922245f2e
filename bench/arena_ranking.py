"""Whether the arena ranks policies of known order, and leaves equals level. Exits 1 if not.

python -m bench.arena_ranking [--repeats 20] [--stories 100] [--first 7000000]

With `--repeats 0` it times whole stories instead, for which the machine must be idle.
"""

import argparse
import time

from bench.promises import claim, each, finish
from ttwcore.mesh.service import spare_the_collector
from ttwlab import Wood, rank
from ttwlab._arena.terms import STORIES
from ttwlab._play.baselines import noisy

ORDER = ["instinct", "20%", "50%"]


def repeat(number: int, args: argparse.Namespace) -> tuple[bool, bool]:
    """The copy makes its own random choices, or the two would be the same to the pebble."""
    policies = {"50%": noisy(50), "20%": noisy(20), "copy": noisy(20, "copy")}
    report = rank(policies, stories=args.stories, first_seed=args.first + number * args.stories)
    [copies] = (one for one in report.matchups if {one.ahead, one.behind} == {"20%", "copy"})
    print(number, *(f"{row.name} {row.gain}" for row in report.rows), copies, sep="; ", flush=True)
    return [row.name for row in report.rows if row.name != "copy"] == ORDER, copies.distinct


def stories_a_second(seat: str, patron: str) -> float:
    Wood(0).play("instinct")
    started = time.process_time()
    for seed in range(30):
        Wood(seed, seat, others={"patron": patron}).play("instinct")
    return 30 / (time.process_time() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("repeats", 20), ("stories", STORIES), ("first", 7_000_000)):
        parser.add_argument(f"--{name}", type=int, default=default)
    args = parser.parse_args()
    spare_the_collector()
    for seat, patron in (("pip", "scripted"), ("patron", "instinct")) * (not args.repeats):
        speed = stories_a_second(seat, patron)
        claim(speed >= 5, f"{speed:.1f} stories a second of one core, with the Patron {patron}")
    if found := each(lambda number: repeat(number, args), range(args.repeats)):
        ranked, parted = map(sum, zip(*found, strict=True))
        claim(ranked >= 0.95 * args.repeats, f"the order is right in {ranked} of {args.repeats}")
        claim(parted <= 0.1 * args.repeats, f"copies are called different in {parted}")
    finish()


if __name__ == "__main__":
    main()
