"""How a council's default model fares as the narrator: each headline, and whether it was shown.

python -m bench.narrator [--council local] [--seed 2000]
"""

import argparse
import asyncio
from collections import Counter

from ttwcli.stack.local_server import local_models
from ttwcore.contracts.narration import Scene
from ttwcore.engines import narration
from ttwcore.engines.client import ChatClient
from ttwcore.engines.council import load_council
from ttwcore.wording.ticker import by_ticker
from ttwlab import patrons
from ttwlab.story import Story


async def narrate(model: ChatClient, seed: int) -> None:
    story, fates = Story.begin(seed).play(patrons.reckless), Counter[str]()
    for turn in range(1, story.view().turn + 1):
        events = tuple(one.flat() for one in story.events if one.public and one.turn == turn)
        scene = Scene(turn=turn, events=events)
        told, trace = await narration.by_model(scene, "bench", model, 300)
        is_copied = told.headline.rstrip(".") in by_ticker(scene).ticker
        fate = "copied the ticker" if is_copied else "shown"
        fate = fate if told.source == "model" else str(told.reason)
        fates[fate] += 1
        print(f"{by_ticker(scene).headline}\n  {' '.join((trace.raw or '').split())}\n  {fate}")
    print(f"On {model.name}: {dict(fates)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--council", default="local")
    parser.add_argument("--seed", type=int, default=2000)
    args = parser.parse_args()
    council = load_council(args.council)
    with local_models(args.council) as url:
        asyncio.run(narrate(ChatClient(council.engine(council.default_engine), url), args.seed))


if __name__ == "__main__":
    main()
