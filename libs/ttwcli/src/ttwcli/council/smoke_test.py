"""Tries each engine as a worker would: wakes it, then sends one batch of real decisions."""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import Any

import orjson
from pydantic import Field

from ttwcli.council.diagnosis import as_profile
from ttwcli.lab._engines import served
from ttwcli.stack.plan import engine_faults
from ttwcli.stack.weights import local_engines
from ttwcore.contracts.base import BadInput, Contract
from ttwcore.contracts.chat import Outcome, Profile, Trace
from ttwcore.contracts.creature import CreatureView
from ttwcore.contracts.jobs import EngineState
from ttwcore.engines import mind
from ttwcore.engines.client import ChatClient
from ttwcore.engines.council import Council, Engine, load_council
from ttwcore.engines.watch import WatchedModel
from ttwcore.minds._taught import narrowed
from ttwcore.minds.decision import read_decision
from ttwlab.story import Story

SEED = 1
Announce = Callable[[str], None]


class SmokeResult(Contract):
    engine: str
    model: str
    cold_start_s: float
    batch_s: float | None = None
    asked: int = 0
    obeyed: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    fault: str | None = None
    learned: dict[str, Any] = Field(default_factory=dict)


def smoke(source: str, only: Sequence[str], announce: Announce) -> list[SmokeResult]:
    council = load_council(source)
    names = dict.fromkeys([name.strip().lower() for name in only] or council.engine_names)
    chosen = [name for name in names if not council.engine(name).is_instinct]
    if faults := {name: why for name, why in engine_faults(council).items() if name in chosen}:
        raise BadInput("\n".join(f"engines.{name}: {why}" for name, why in faults.items()))
    started = time.monotonic()
    with served(source, local_engines(council).keys() & chosen) as url:
        return asyncio.run(_try_all(council, chosen, url, time.monotonic() - started, announce))


async def _try_all(
    council: Council, names: list[str], local_url: str, loading_s: float, announce: Announce
) -> list[SmokeResult]:
    """Together, so that the first GPU is not billed while the last one wakes."""
    views = list(Story.begin(SEED).open_turn().values())

    async def try_one(name: str) -> SmokeResult:
        engine = council.engine(name)
        client = ChatClient(engine, local_url)
        model = WatchedModel(client, engine)
        try:
            cold_s = await _wake(name, engine, model, announce)
            cold_s += loading_s if name in local_engines(council) else 0
            woken = SmokeResult(engine=name, model=engine.model, cold_start_s=round(cold_s, 2))
            if model.state == EngineState.DOWN:
                return woken.model_copy(update={"fault": model.reason})
            return await _batch(woken, model, views, council.turn_deadline_s)
        finally:
            model.close()
            await client.aclose()

    return list(await asyncio.gather(*map(try_one, names)))


async def _wake(name: str, engine: Engine, model: WatchedModel, announce: Announce) -> float:
    started = time.monotonic()
    notice = f"{name} is waking; waiting up to {engine.wake_timeout_s:g} s."
    slow = asyncio.get_running_loop().call_later(2, announce, notice)
    model.wake()
    while model.state == EngineState.WAKING:
        model.changed.clear()
        await model.changed.wait()
    slow.cancel()
    return time.monotonic() - started


async def _batch(
    woken: SmokeResult, model: WatchedModel, views: list[CreatureView], limit_s: float
) -> SmokeResult:
    started = time.time()
    traces = await asyncio.gather(
        *(mind.by_model(view, woken.engine, model, started + limit_s) for view in views)
    )
    batch_s = time.time() - started
    pairs = zip(views, traces, strict=True)
    faults = [fault for pair in pairs if (fault := _disobedience(*pair, model.profile))]
    measured = {
        "batch_s": round(batch_s, 2),
        "asked": len(traces),
        "obeyed": len(traces) - len(faults),
        "prompt_tokens": sum(trace.prompt_tokens for trace in traces),
        "completion_tokens": sum(trace.completion_tokens for trace in traces),
        "learned": model.learned,
        "fault": max(faults, key=faults.count, default=None),
    }
    return woken.model_copy(update=measured)


def _disobedience(view: CreatureView, trace: Trace, profile: Profile) -> str | None:
    """Stricter than play, which repairs: a server that enforces the schema never fails this."""
    if trace.outcome == Outcome.FALLBACK:
        return trace.reason
    # Read again, since a line that the game would not show has still obeyed the schema.
    read = read_decision(narrowed(view, profile), trace.raw or "")
    if read and read[1] == Outcome.VALID:
        fields = (mind.market_prompt().question(view, profile).reply_schema or {})["properties"]
        reply = orjson.loads(trace.raw or "{}")
        is_short = (
            "maxLength" in profile.omit_keywords or len(reply["say"]) <= fields["say"]["maxLength"]
        )
        if reply.keys() == fields.keys() and is_short:
            return None
    if profile.response_format in ("json_object", "none"):
        # The server refuses schemas, so repair is all that can be asked of it.
        return None
    return "a reply broke the schema: the server ignores response_format, or max_tokens is too low"


def as_text(results: Sequence[SmokeResult]) -> str:
    if not results:
        return "No engine here has a model, so there is nothing to try."
    lines = [f"{'engine':<14} {'cold start':>10} {'batch':>8} {'obeyed':>7} {'tokens':>11}  model"]
    for one in results:
        cells = (
            (f"{one.cold_start_s:.1f} s", f"{one.batch_s:.1f} s", f"{one.obeyed}/{one.asked}")
            if one.batch_s is not None
            else ("-", "-", "-")
        )
        tokens = f"{one.prompt_tokens}+{one.completion_tokens}"
        lines.append(
            f"{one.engine:<14} {cells[0]:>10} {cells[1]:>8} {cells[2]:>7} {tokens:>11}  {one.model}"
        )
    lines += [
        f"{one.engine} has learned the profile {as_profile(one.learned)}"
        for one in results
        if one.learned
    ]
    return "\n".join(lines)
