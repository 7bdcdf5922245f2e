"""The teacher's lead over instinct in the arena, and the share of it that each model keeps.

python -m bench.tuned_arena [--stories 60] [-o DIR]

It runs `ttw arena --teacher` on the engines that seat the default council's creatures. Seats
rotate, so each model also plays the creatures that had few of its lessons.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from bench.promises import claim, finish
from testbed.stack import TTW
from ttwcore.engines.council import load_council
from ttwlab.estimate import mean, ratio


def leads(report: dict, name: str) -> dict[int, int]:
    """Over instinct, by seed."""
    scores = {(one["entrant"], one["seed"]): one["score"] for one in report["stories"]}
    return {seed: n - scores["instinct", seed] for (who, seed), n in scores.items() if who == name}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stories", type=int, default=60)
    parser.add_argument("-o", "--out", type=Path, help="Keeps the arena's folder, and resumes.")
    args, council = parser.parse_args(), load_council("local")
    engines = sorted(set(council.cast.values()))
    with tempfile.TemporaryDirectory() as scratch:
        out = args.out or Path(scratch, "arena")
        flags = [f"--engine={name}" for name in engines]
        arena = ["arena", "--council=local", "--teacher", f"--stories={args.stories}", "-o", out]
        subprocess.run([*TTW, *arena, *flags], check=True)
        report = json.loads((out / "report.json").read_text())
    taught = leads(report, "teacher")
    claim(mean(taught.values()).low > 0, f"the teacher leads by {mean(taught.values())}")
    for name in engines:
        own, model = leads(report, name), council.engine(name).model
        kept = ratio(own.values(), (taught[seed] for seed in own))
        claim(mean(own.values()).low >= 0, f"{model} leads by {mean(own.values())}")
        claim(kept.value >= 0.9, f"{model} keeps {kept:.0%} of the teacher's lead")
    finish()


if __name__ == "__main__":
    main()
