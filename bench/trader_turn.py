"""A whole turn through the API, against its five model calls sent straight to the server.

All five creatures sit on the tuned trader, the quickest model, where the mesh weighs most. The
narrator is left out: a turn does not wait for it, and it would slow the calls that come next.

Run it as `python -m bench.trader_turn`.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from bench.trader_speed import timed_turn
from testbed.player import Player
from testbed.stack import Stack
from ttwcore.contracts.names import CREATURES
from ttwcore.engines.council import load_council
from ttwcore.run.export import Export
from ttwlab.evaluation.situations import FIRST_UNSEEN_SEED
from ttwlab.training.teachers import from_export


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=20)
    turns = parser.parse_args().turns
    trader, whole, straight = load_council("local").engine("trader"), [], []
    left_out = [f"--without={name}" for name in ("console", "narrator", "wiki-sync")]
    with (
        tempfile.TemporaryDirectory() as folder,
        Stack(Path(folder), council="local", args=left_out) as stack,
    ):
        stack.wait_for_engines()
        player = Player(stack, seed=FIRST_UNSEEN_SEED, cast=dict.fromkeys(CREATURES, "trader"))
        for turn in range(1, turns + 1):
            started = time.monotonic()
            player.turn()
            whole.append(time.monotonic() - started)
            lessons = from_export(Export.model_validate(player.export()))
            views = [lesson.view for lesson in lessons if lesson.view.turn == turn]
            straight.append(
                asyncio.run(timed_turn(trader, stack.info["servers"]["ollama"], views))[0]
            )
        assert {row["outcome"] for row in player.traces("creature")} <= {"valid", "repaired"}
    ratios = [turn / calls for turn, calls in zip(whole, straight, strict=True)]
    low, middle, high = statistics.quantiles(ratios)
    print(f"a whole turn: {statistics.median(whole):.2f} s")
    print(f"its calls alone: {statistics.median(straight):.2f} s")
    print(f"ratio: {middle:.2f} (quartiles {low:.2f} and {high:.2f})")


if __name__ == "__main__":
    main()
