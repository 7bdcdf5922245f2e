"""A turn of five tuned creatures, against the same five asked in the usual way on stock 135M.

The usual way is the full rules in the prompt, free-form JSON and a cap of 120 tokens. The arms take
turns on one server. `--slots` adds a second server that answers five calls at once. It ends with
where a tuned call's time goes, which bounds what more hits in the prompt cache could save.

Run it as `python -m bench.trader_speed`.
"""

import argparse
import asyncio
import json
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack, aclosing
from pathlib import Path
from unittest.mock import patch

from ttwcli.stack import ollama
from ttwcore.contracts.chat import Outcome, Trace
from ttwcore.contracts.creature import CreatureView
from ttwcore.engines import mind
from ttwcore.engines.client import ChatClient
from ttwcore.engines.council import Engine, load_council
from ttwcore.scenarios import CLASSIC, shipped_scenario
from ttwlab import patrons
from ttwlab.evaluation.situations import FIRST_UNSEEN_SEED
from ttwlab.evaluation.tables import markdown
from ttwlab.story import Story, by_instinct

USUAL = "stock, the usual way"


async def timed_turn(
    engine: Engine, url: str, views: Sequence[CreatureView], schema: bool = True
) -> tuple[float, list[Trace]]:
    """The calls go out together, as a worker sends them."""
    async with aclosing(ChatClient(engine, url)) as client:
        started, deadline = time.monotonic(), time.time() + 600
        calls = (mind.by_model(view, "bench", client, deadline, schema=schema) for view in views)
        traces = await asyncio.gather(*calls)
        return time.monotonic() - started, traces


async def parts_of_calls(engine: Engine, url: str, views: Sequence[CreatureView]) -> list[float]:
    """Median milliseconds to the first token, to it with the prompt cached, and for the rest."""
    parts = []
    async with aclosing(ChatClient(engine, url)) as client:
        for view in views:
            whole = mind.market_prompt().question(view, client.profile)
            first = whole.model_copy(update={"max_tokens": 1})
            new, cached, full = [
                (await client.complete(question, 600)).latency_ms
                for question in (first, first, whole)
            ]
            parts.append((new, cached, full - cached))
    return [statistics.median(column) for column in zip(*parts, strict=True)]


def engines() -> dict[str, dict]:
    tuned = load_council("local").engine("trader").model_dump(exclude_none=True)
    stock = {"repo": tuned["local"]["repo"]}
    return {
        "tuned": tuned,
        "small": tuned | {"model": "small", "local": tuned["local"] | {"quantize": "q4_K_M"}},
        "stock": tuned | {"model": "stock", "local": stock, "profile": {"max_tokens": 120}},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=10)
    parser.add_argument("--slots", action="store_true")
    args = parser.parse_args()
    took, traces = defaultdict(list), defaultdict(list)
    with ExitStack() as running:
        file = Path(running.enter_context(tempfile.TemporaryDirectory())) / "council.yaml"
        file.write_text(json.dumps({"engines": engines()}))
        council, url = (
            load_council(str(file)),
            running.enter_context(ollama.local_models(str(file))),
        )
        arms = {
            USUAL: ("stock", url, False),
            "tuned, as shipped": ("tuned", url, True),
            "tuned, q4_K_M": ("small", url, True),
            "tuned, no schema": ("tuned", url, False),
        }
        if args.slots:
            env = ollama.ollama_env
            with patch.object(
                ollama, "ollama_env", lambda *a: env(*a) | {"OLLAMA_NUM_PARALLEL": "5"}
            ):
                wide = running.enter_context(ollama.local_models(str(file)))
            arms["tuned, five slots"] = ("tuned", wide, True)
        story, seen = Story.of(shipped_scenario(CLASSIC), FIRST_UNSEEN_SEED), []
        for turn in range(args.turns):
            views = story.open_turn(patrons.careful)
            seen += views.values()
            for arm in reversed(arms) if turn % 2 else arms:
                name, address, schema = arms[arm]
                asking = timed_turn(council.engine(name), address, list(views.values()), schema)
                seconds, answers = asyncio.run(asking)
                took[arm].append(seconds)
                traces[arm] += answers
            story.close_turn({name: by_instinct(view) for name, view in views.items()})
        new, cached, rest = asyncio.run(parts_of_calls(council.engine("tuned"), url, seen))
    rows = [["", "a turn", "times faster", "prompt tokens", "reply tokens", "valid"]]
    for arm in arms:
        ratios = [usual / this for usual, this in zip(took[USUAL], took[arm], strict=True)]
        rows.append(
            [
                arm,
                f"{statistics.median(took[arm]):.2f} s",
                f"{statistics.median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f})",
                f"{statistics.fmean(trace.prompt_tokens for trace in traces[arm]):.0f}",
                f"{statistics.fmean(trace.completion_tokens for trace in traces[arm]):.0f}",
                f"{sum(t.outcome == Outcome.VALID for t in traces[arm])}/{len(traces[arm])}",
            ]
        )
    print(markdown(rows))
    print(f"\nA tuned call: {new:.0f} ms to its first token, and {rest:.0f} ms for the rest.")
    print(f"With all of its prompt in the cache, {cached:.0f} ms to the first token.")


if __name__ == "__main__":
    main()
