"""The game on real models: a whole story, then the game's promises over three seeds.

python -m bench.local_council [--council local] [--turns 30] [--seeds 3]
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from testbed.player import Player
from testbed.stack import Stack, ttw
from ttwcore.contracts.creature import Decision
from ttwcore.contracts.patron import PatronView
from ttwcore.run.export import Export
from ttwcore.run.inputs import CloseTurn
from ttwcore.run.step import begin, step
from ttwcore.run.views import creature_views
from ttwcore.scenarios import load_setup
from ttwlab import patrons
from ttwlab.story import make_moves

FALL, OTHER = "run_on_the_hoard", "jam_lake"
RETALIATIONS = ("slander", "report", "squeeze")


def play(stack: Stack, turns: int, *, narrated: bool = True) -> tuple[Player, list[float]]:
    """As the careful schemer. Gives the seconds that each turn took."""
    player, seconds = Player(stack, seed=1), []
    for turn in range(1, turns + 1):
        make_moves(
            patrons.careful,
            lambda: PatronView.model_validate(player.view()),
            lambda move: player.post("/moves", move.model_dump(mode="json")).is_success,
        )
        started = time.monotonic()
        player.turn()
        seconds.append(time.monotonic() - started)
        if narrated:
            player.narration(turn)
    return player, seconds


def count_illegal(export: Export) -> int:
    """Checks each traced decision against the view that the log gives for its turn."""
    state, illegal = begin(load_setup(export.header, export.texts))[0], 0
    traced = {(row["turn"], row["actor"]): row["parsed"] for row in export.traces}
    for entry in export.inputs:
        if isinstance(entry, CloseTurn):
            views = creature_views(state).items()
            illegal += sum(not Decision(**traced[entry.turn, n]).is_legal(v) for n, v in views)
        state = step(state, entry)[0]
    return illegal


@dataclass
class Promises:
    true_gains: list[int]
    false_losses: list[int]
    rates: list[tuple[int, int]]
    """Of each deceived creature: the interest that it accepted before, and after."""
    retaliations: int
    asked: int
    answered: int


def try_promises(stack: Stack, seed: int) -> Promises:
    """Two true tips and two false ones on turn 3's legend, then the other four moves."""
    player = Player(stack, seed=seed, deck=[FALL, OTHER, "amber_rush"])
    before, asked = player.view()["creatures"], 0
    script = [
        [("whisper", {"target": n, "truth": True}) for n in ("bramble", "fenn")],
        [("whisper", {"target": n, "truth": False, "legend": OTHER}) for n in ("pip", "mossback")],
        [("lend", {"target": "oona", "amount": 80, "interest": 6, "term": 3})],
        [
            ("bribe", {"target": "fenn", "amount": 45}),
            ("corner", {"target": "bramble", "good": "honey", "amount": 100}),
        ],
        [("broker", {"targets": ["bramble", "oona"]})],
    ]
    for moves in script:
        for kind, fields in moves:
            if player.post("/moves", {"kind": kind, **fields}).is_success:
                asked += len(fields.get("targets", [None]))
        view = player.turn()
        if view["turn"] == 3:
            after = view["creatures"]
    fooled = [event for event in player.events("tip_exposed") if event["believed"]]
    names = [event["creature"] for event in fooled]
    return Promises(
        true_gains=[event["gain"] for event in player.events("tip_paid")],
        false_losses=[event["loss"] for event in fooled],
        rates=[(before[name]["top_rate"], after[name]["top_rate"] or 0) for name in names],
        retaliations=sum(event["type"] in RETALIATIONS for event in player.events()),
        asked=asked,
        answered=len(player.events("answer")),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--council", default="local")
    parser.add_argument("--turns", type=int, default=30)
    parser.add_argument("--seeds", type=int, default=3)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "run.json")
        with Stack(Path(folder, "data"), args.council, args=["--without=console"]) as stack:
            stack.wait_for_engines()
            player, seconds = play(stack, args.turns)
            digest = player.view()["digest"]
            ttw("export", player.id, "-o", file, "--data-dir", stack.data_dir)
            for role in ("creature", "narrator"):
                outcomes = Counter((row["model"], row["outcome"]) for row in player.traces(role))
                print(f"{role}: {outcomes.total()} calls, {dict(outcomes)}", flush=True)
            print(f"median turn: {statistics.median(seconds):.1f} s", flush=True)
            for seed in range(1, args.seeds + 1):
                print(f"seed {seed}: {try_promises(stack, seed)}", flush=True)
        print(f"illegal decisions: {count_illegal(Export.model_validate_json(file.read_bytes()))}")
        replayed = ttw("replay", file)
    print(
        f"with everything stopped, the replay gives its digest: {replayed.stdout.strip() == digest}"
    )
    sys.exit(replayed.returncode)


if __name__ == "__main__":
    main()
