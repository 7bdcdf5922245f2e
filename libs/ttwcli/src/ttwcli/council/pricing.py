"""What a council's hosted engines cost. GPUs are billed by the second, busy or not."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from ttwcore.contracts.base import BadInput, Contract
from ttwcore.contracts.names import CREATURES
from ttwcore.engines.council import Council
from ttwcore.engines.vllm import Served, hosted_engines
from ttwcore.shipped import data_document
from ttwcore.yamlfile import Document

HOUR = 3600
Dollars = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class Prices(Contract):
    """Dollars a second."""

    gpus: dict[str, Dollars]
    core: Dollars
    memory_gib: Dollars


class StoryTiming(Contract):
    """One story, played alone from a cold start."""

    turns: int
    turn_s: float
    cold_start_s: float


class EngineCost(Contract):
    engine: str
    gpu: str
    warm_hour: float
    story: float
    capped_hour: float
    """With every container that the engine may have."""
    kept_warm: bool


class CouncilCost(Contract):
    timing: StoryTiming = Field(serialization_alias="sitting")
    """`ttw cost --json` was released with the other name."""
    engines: list[EngineCost]
    unpriced: list[str]
    warm_hour: float
    story: float
    capped_hour: float


def load_prices(file: Path | None) -> Prices:
    document = Document.read(file) if file else data_document("prices.yaml")
    return document.validate(Prices, lower_keys=True)


def estimate(council: Council, prices: Prices, timing: StoryTiming) -> CouncilCost:
    seated = {council.narrator_engine, council.curator_engine, *map(council.seat, CREATURES)}
    costs = []
    for name, served in hosted_engines(council).items():
        rate = _per_second(name, served, prices)
        billed_s = timing.cold_start_s + timing.turns * timing.turn_s + (served.idle_s or 0)
        costs.append(
            EngineCost(
                engine=name,
                gpu=served.hosting.gpu,
                warm_hour=rate * HOUR,
                story=rate * billed_s if name in seated else 0,
                capped_hour=rate * HOUR * served.hosting.max_containers,
                kept_warm=served.idle_s is None,
            )
        )
    return CouncilCost(
        timing=timing,
        engines=costs,
        unpriced=[n for n, one in council.engines.items() if not (one.hosted or one.is_instinct)],
        warm_hour=sum(cost.warm_hour for cost in costs),
        story=sum(cost.story for cost in costs),
        capped_hour=sum(cost.capped_hour for cost in costs),
    )


def _per_second(name: str, served: Served, prices: Prices) -> float:
    hosting = served.hosting
    if (gpu := prices.gpus.get(hosting.gpu.lower())) is None:
        raise BadInput(
            f"engines.{name}.hosted.gpu: {hosting.gpu} has no price; use one of "
            f"{', '.join(prices.gpus).upper()}, or give its price with --prices"
        )
    return gpu + hosting.cores * prices.core + hosting.memory_gib * prices.memory_gib


def as_text(total: CouncilCost) -> str:
    lines = []
    if total.engines:
        rows: list[tuple[str, str, EngineCost | CouncilCost]]
        rows = [*((cost.engine, cost.gpu, cost) for cost in total.engines), ("total", "", total)]
        lines.append(
            f"{'engine':<14} {'GPU':<10} {'warm hour':>10} {'story':>8} {'hour at cap':>12}"
        )
        lines += [
            f"{name:<14} {gpu:<10} {f'${cost.warm_hour:.2f}':>10} {f'${cost.story:.2f}':>8} "
            f"{f'${cost.capped_hour:.2f}':>12}"
            for name, gpu, cost in rows
        ]
        timing = total.timing
        lines.append(
            f"\nA story is one player alone: a cold start of {timing.cold_start_s:g} s, "
            f"{timing.turns} turns of {timing.turn_s:g} s, then the idle wait.\n"
            "Players who overlap share that cost."
        )
    lines += [
        f"{cost.engine} has no sleeps_after_s, so it is billed around the clock: "
        f"${24 * cost.warm_hour:.2f} a day."
        for cost in total.engines
        if cost.kept_warm
    ]
    if total.unpriced:
        lines.append(f"Not priced, since they have no `hosted`: {', '.join(total.unpriced)}.")
    return "\n".join(lines) or "This council has no model, so it costs nothing."
