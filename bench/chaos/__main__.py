"""python -m bench.chaos [--faults 210] [--seed 1]. Exits 1 if a promise is broken."""

import argparse
import sys
import tempfile
from pathlib import Path

from bench.chaos.harness import run_chaos

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--faults", type=int, default=210)
parser.add_argument("--seed", type=int, default=1)
args = parser.parse_args()

with tempfile.TemporaryDirectory() as folder:
    report = run_chaos(Path(folder), args.faults, args.seed)
print(*report.lines(), sep="\n")
print(f"{report.mid_call} faults came while a model call was in flight")
print(f"{report.calls} model calls; made again, by fault: {dict(report.calls_again)}")
if report.mid_call < args.faults / 2:
    report.broken.append("fewer than half the faults came while a model call was in flight")
print(f"{len(report.broken)} promises broken", *report.broken, sep="\n")
sys.exit(bool(report.broken))
