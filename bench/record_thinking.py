"""Records what a thinking model replies on a first turn, for the tests to play back.

The calls go through a relay, which keeps each reply as the server sent it. `--no-schema` is for a
server that leaves the thinking in the reply, where a schema would keep the model from thinking.

Run it as `python -m bench.record_thinking --url URL --model NAME -o FILE`.
"""

import argparse
import asyncio
import json
import time
from collections import defaultdict
from contextlib import aclosing
from pathlib import Path
from typing import Any

from testbed.dialects import cap_of
from testbed.fake_engine import FakeEngine
from ttwcore import proxies
from ttwcore.contracts.chat import Profile, Trace
from ttwcore.contracts.creature import CreatureView
from ttwcore.engines import mind
from ttwcore.engines.client import ChatClient
from ttwcore.engines.council import Engine
from ttwlab.story import Story

LIMIT_S = 1800


async def decide(engine: Engine, views: list[CreatureView]) -> list[Trace]:
    async with aclosing(ChatClient(engine, "")) as client:
        deadline = time.time() + LIMIT_S
        return await asyncio.gather(*(mind.by_model(v, "own", client, deadline) for v in views))


def record(url: str, model: str, profile: Profile, creatures: int) -> list[dict[str, Any]]:
    """Each view, with the replies that it got and the token cap of each."""
    views = list(Story.begin(1).open_turn().values())[:creatures]
    replies = defaultdict(list)
    with proxies.sync_client(url, timeout=LIMIT_S) as http, FakeEngine() as relay:

        def pass_on(body: dict[str, Any]) -> tuple[int, Any]:
            answer = http.post(f"{url}/chat/completions", json=body)
            reply = {part: answer.raise_for_status().json()[part] for part in ("choices", "usage")}
            replies[body["messages"][-1]["content"]].append({"cap": cap_of(body), "reply": reply})
            return 200, reply

        relay.behave = pass_on
        traces = asyncio.run(decide(Engine(model=model, url=relay.url, profile=profile), views))
    for trace in traces:
        print(f"{trace.actor}: {trace.reason or trace.outcome}, {trace.completion_tokens} tokens")
    return [
        {"view": view.model_dump(mode="json"), "replies": replies[trace.messages[-1].content]}
        for view, trace in zip(views, traces, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", required=True)
    parser.add_argument("--model", required=True)
    parser.add_argument("--no-schema", action="store_true")
    parser.add_argument("--creatures", type=int, default=5)
    parser.add_argument("-o", "--out", type=Path, required=True)
    args = parser.parse_args()
    profile = Profile(response_format="none" if args.no_schema else None)
    decisions = record(args.url, args.model, profile, args.creatures)
    text = json.dumps({"model": args.model, "decisions": decisions}, indent=1)
    args.out.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
