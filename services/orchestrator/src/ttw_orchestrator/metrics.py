"""What /metrics reports. Each replica counts what it commits."""

from collections import defaultdict, deque
from collections.abc import Sequence

from prometheus_client import Counter, Gauge, Histogram

from ttwcore.contracts.chat import Outcome, Trace
from ttwcore.engines._errors import fault_in
from ttwcore.mesh._outages import Cause, Outage

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120)
TURN_SECONDS = Histogram("ttw_turn_seconds", "From a turn's jobs to its commit", buckets=_SECONDS)
TURNS_REFUSED = Counter("ttw_turns_refused", "Turns refused before they opened", ["cause"])
DECISIONS = Counter("ttw_decisions", "Decisions and model calls", ["engine", "role", "outcome"])
FALLBACKS = Counter("ttw_fallbacks", "Calls for which instinct or the ticker stood in", ["engine"])
TOKENS = Counter("ttw_tokens", "Model tokens", ["engine", "kind"])
QUEUE_DEPTH = Gauge("ttw_queue_depth", "Jobs waiting or being worked on", ["engine"])
WORKERS = Gauge("ttw_workers", "Live workers", ["engine"])
READY = Gauge("ttw_ready", "1 while the mesh can play")
OUTAGE = Gauge("ttw_outage", "1 while this is wrong with the mesh", ["cause"])
BUS_LOSSES = Counter("ttw_bus_losses", "Streams and consumers found to have lost messages")
# It has a label so that it is absent, and not 0, where no disk is watched.
DISK_FREE = Gauge("ttw_disk_free_bytes", "Free space where TTW_WATCHED_DIR lies", ["disk"])

RECENT = 200
_fell_back: dict[str, deque[bool]] = defaultdict(lambda: deque(maxlen=RECENT))
_side_faults: dict[str, str | None] = {}


def count(traces: Sequence[Trace]) -> None:
    for trace in traces:
        DECISIONS.labels(trace.engine, trace.role, trace.outcome.value).inc()
        if trace.outcome == Outcome.FALLBACK:
            FALLBACKS.labels(trace.engine).inc()
        if trace.prompt_tokens or trace.completion_tokens:
            TOKENS.labels(trace.engine, "prompt").inc(trace.prompt_tokens)
            TOKENS.labels(trace.engine, "completion").inc(trace.completion_tokens)
        if trace.role == "creature" and not trace.step:
            _fell_back[trace.engine].append(trace.outcome == Outcome.FALLBACK)
        elif trace.role in ("narrator", "curator"):
            _side_faults[trace.engine] = trace.reason if fault_in(trace.reason or "") else None


def set_outages(outages: Sequence[Outage]) -> None:
    causes = {outage.cause for outage in outages}
    READY.set(not any(cause.stops_play for cause in causes))
    for cause in Cause:
        OUTAGE.labels(cause.label).set(cause in causes)


def side_fault(engine: str) -> str | None:
    """Why the latest call of the narrator or the curator failed. No worker sees those calls."""
    return _side_faults.get(engine)


def fallback_rate(engine: str) -> float:
    """Over the engine's latest market decisions."""
    recent = _fell_back[engine]
    return sum(recent) / len(recent) if recent else 0.0
