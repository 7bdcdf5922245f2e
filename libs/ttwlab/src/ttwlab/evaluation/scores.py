"""From an engine's traces to its scores."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from pydantic import Field

from ttwcore.contracts.base import Contract
from ttwcore.contracts.chat import Outcome, Trace
from ttwcore.contracts.creature import NONE, CreatureView, Decision
from ttwcore.minds.decision import MARKET_REPAIR_LIMIT, named_in
from ttwcore.minds.repair import read_object
from ttwlab import estimate
from ttwlab.evaluation import sense

LEAST_VALID = 0.9


class Share(Contract):
    """With its 95% Wilson interval."""

    count: int
    of: int
    share: float
    low: float
    high: float

    @classmethod
    def among(cls, cases: Iterable[bool]) -> "Share":
        seen = list(cases)
        count, of, interval = sum(seen), len(seen), estimate.share(seen)
        low, high = round(interval.low, 4), round(interval.high, 4)
        return cls(count=count, of=of, share=count / max(of, 1), low=low, high=high)


class Mean(Contract):
    """With the margin of its 95% interval."""

    mean: float
    margin: float

    @classmethod
    def of(cls, values: Sequence[float]) -> "Mean":
        found = estimate.mean(values or [0])
        margin = found.high - found.value if found.count > 1 else 0
        return cls(mean=round(found.value, 1), margin=round(margin, 1))


class EngineScore(Contract):
    engine: str
    model: str
    valid: Share | None = Field(description="Legal JSON as it was sent. Null for instinct.")
    repaired: Share
    fallback: Share
    sensible: Share = Field(description="Keeps every rule that applies. A fallback never does.")
    self_buys: int = Field(description="Replies that asked to buy the creature's own product.")
    prompt_tokens: Mean
    reply_tokens: Mean
    latency_ms: Mean
    valid_by_action: dict[str, Share]
    sensible_by_rule: dict[str, Share]
    acts: dict[str, Share] = Field(description="How often each act and answer is taken when open.")
    fallback_reasons: dict[str, int]

    @property
    def passes(self) -> bool:
        return self.valid is None or self.valid.share >= LEAST_VALID


Score = EngineScore
"""Its name in release 0.1."""


class Report(Contract):
    decisions: int
    with_schema: bool
    chance: float = Field(description="The share of sensible choices when choosing at random.")
    chance_by_rule: dict[str, float]
    scores: tuple[EngineScore, ...]

    @classmethod
    def on(
        cls, views: Sequence[CreatureView], scores: Iterable[EngineScore], schema: bool
    ) -> "Report":
        overall, by_rule = [], defaultdict(list)
        for view in views:
            if demands := sense.demands(view):
                overall.append(sense.chance_of(view, demands))
            for demand in demands:
                by_rule[demand.rule].append(sense.chance_of(view, [demand]))
        return cls(
            decisions=len(views),
            with_schema=schema,
            chance=statistics.fmean(overall or [0]),
            chance_by_rule={rule: statistics.fmean(by_rule[rule]) for rule in sorted(by_rule)},
            scores=tuple(scores),
        )


def score(views: Sequence[CreatureView], traces: Sequence[Trace]) -> EngineScore:
    sensible: list[bool] = []
    by_rule, by_action, acts = defaultdict(list), defaultdict(list), defaultdict(list)
    for view, trace in zip(views, traces, strict=True):
        decision, its_own = Decision.model_validate(trace.parsed), trace.outcome != Outcome.FALLBACK
        kept = {one.rule: its_own and one.is_met(decision) for one in sense.demands(view)}
        if kept:
            sensible.append(all(kept.values()))
        for rule, is_kept in kept.items():
            by_rule[rule].append(is_kept)
        for field, values in view.choices().items():
            if len(values) == 1:
                continue
            by_action[field].append(trace.outcome == Outcome.VALID)
            for value in values:
                if its_own and field not in ("buy", "sell") and value != NONE:
                    act = value.partition(":")[0] if field == "social" else f"{field} {value}"
                    acts[act].append(decision.chosen()[field] == value)

    def share_of(outcome: Outcome) -> Share:
        return Share.among(trace.outcome == outcome for trace in traces)

    is_model = traces[0].outcome != Outcome.INSTINCT
    answered = [trace for trace in traces if trace.raw is not None]
    return EngineScore(
        engine=traces[0].engine,
        model=traces[0].model,
        valid=share_of(Outcome.VALID) if is_model else None,
        repaired=share_of(Outcome.REPAIRED),
        fallback=share_of(Outcome.FALLBACK),
        sensible=Share.among(sensible),
        self_buys=sum(map(_is_self_buy, views, traces)),
        prompt_tokens=Mean.of([trace.prompt_tokens for trace in answered]),
        reply_tokens=Mean.of([trace.completion_tokens for trace in answered]),
        latency_ms=Mean.of([trace.latency_ms for trace in answered]),
        valid_by_action=_shares(by_action) if is_model else {},
        sensible_by_rule=_shares(by_rule),
        acts=_shares(acts),
        fallback_reasons=Counter(trace.reason for trace in traces if trace.reason),
    )


def _shares(cases: dict[str, list[bool]]) -> dict[str, Share]:
    return {name: Share.among(cases[name]) for name in sorted(cases)}


def _is_self_buy(view: CreatureView, trace: Trace) -> bool:
    """Read from the raw reply, since repair drops an illegal order."""
    reading = read_object(trace.raw or "", MARKET_REPAIR_LIMIT)
    return bool(reading and view.makes in str(named_in(view, reading.fields).get("buy")).lower())
