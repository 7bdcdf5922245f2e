"""python -m bench.chaos.seeded [--faults 10000] [--seed 1]. Exits 1 if a promise is broken."""

import argparse
import math
import sys
import time

from bench.chaos.seeded.harness import SEED_FAULTS, SeededReport, run_seed
from bench.chaos.seeded.planted import BUGS
from ttwcore.mesh.service import spare_the_collector

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--faults", type=int, default=10_000, help=f"Each seed gives {SEED_FAULTS}.")
parser.add_argument("--seed", type=int, default=1, help="The first seed.")
parser.add_argument("--replay", type=int, metavar="SEED", help="Prints every step of one seed.")
parser.add_argument("--plant", choices=BUGS, help="Plants this bug in the commit.")
args = parser.parse_args()
spare_the_collector()

seeds = range(args.seed, args.seed + math.ceil(args.faults / SEED_FAULTS))
is_replay, total, started = args.replay is not None, SeededReport(), time.process_time()
for seed in [args.replay] if is_replay else seeds:
    report = run_seed(seed, bug=BUGS.get(args.plant), tell=print if is_replay else None)
    print(f"seed {seed}: steps {report.fingerprint}", *report.broken, sep="\n  ", flush=True)
    total.add(report)
print(*total.lines(), sep="\n")
print("struck during:", ", ".join(f"{name} {n}" for name, n in total.during.most_common()))
print(f"{len(total.broken)} promises broken, in {time.process_time() - started:.0f} s of CPU")
sys.exit(bool(total.broken))
