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
for name, count in sorted(report.faults.items()):
    print(f"{count:5} {name}")
print(f"{report.faults.total()} faults, {report.mid_turn} of them in the middle of a turn")
print(f"{report.runs} runs, {report.turns} turns and {report.moves} moves acknowledged")
print(f"{report.nodes} workshop nodes worked, {report.retries} requests repeated")
print(f"{report.calls} model calls; made again, by fault: {dict(report.calls_again)}")
if report.mid_turn < args.faults / 2:
    report.broken.append("fewer than half the faults came in the middle of a turn")
print(f"{len(report.broken)} promises broken", *report.broken, sep="\n")
sys.exit(bool(report.broken))
