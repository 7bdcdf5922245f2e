"""From whatever a policy gives to a legal choice. What cannot be used plays the passive one."""

import queue
import threading
from collections.abc import Callable
from dataclasses import dataclass

import orjson

from ttwcore.contracts.autopilot import PatronPlan, PatronSight
from ttwcore.contracts.base import plain_line
from ttwcore.contracts.chat import INSTINCT, Completion, Outcome, Trace
from ttwcore.contracts.creature import CreatureView, Decided, Decision
from ttwcore.engines import _patron, mind
from ttwcore.minds import _taught
from ttwcore.minds._traces import RAW_LIMIT, TraceBuilder
from ttwcore.minds.decision import build, read_decision
from ttwlab._play.look import Look

Policy = Callable[[Look], object]
"""It gives a reply as text or as a dict."""
REASON_LIMIT = 300


@dataclass(frozen=True)
class NoReply:
    reason: str


def guarded(policy: Policy, look: Look, timeout_s: float | None) -> object:
    """Python cannot stop a call that hangs, so it is left behind in a thread of its own."""
    caught = Exception if timeout_s is None else BaseException

    def call() -> object:
        try:
            return policy(look)
        except caught as error:
            return NoReply(f"the policy raised {type(error).__name__}: {error}")

    if timeout_s is None:
        return call()
    # Cut now, since the story will have moved on when a late policy reads it.
    look._sight  # noqa: B018
    replies: queue.SimpleQueue[object] = queue.SimpleQueue()
    threading.Thread(target=lambda: replies.put(call()), daemon=True).start()
    try:
        return replies.get(timeout=timeout_s)
    except queue.Empty:
        return NoReply(f"the policy did not answer within {timeout_s:g} s")


def _as_completion(reply: object) -> Completion | NoReply:
    if isinstance(reply, Completion | NoReply):
        return reply
    if isinstance(reply, str):
        return Completion(text=reply.encode(errors="replace").decode())
    if not isinstance(reply, dict):
        return NoReply(f"the reply was of type {type(reply).__name__}, and not text or a dict")
    try:
        return Completion(text=orjson.dumps(reply, default=dict).decode())
    except orjson.JSONEncodeError:
        return NoReply("the reply was a dict that JSON cannot hold")


def _unread(look: Look, reply: object, rows: TraceBuilder) -> Trace:
    """A row whose `raw` is the whole text, or a fallback."""
    given = _as_completion(reply)
    if isinstance(given, NoReply):
        reason = plain_line(given.reason, REASON_LIMIT)
        return rows.row(Outcome.FALLBACK, look.question, reason=reason)
    return _patron.unread(look.question, rows, given, look._profile)


def _as_given(choice: Decision | PatronPlan, rows: TraceBuilder) -> Trace:
    outcome = Outcome.INSTINCT if rows.model == INSTINCT else Outcome.VALID
    return rows.row(outcome, parsed=choice.model_dump(mode="json"))


def plan_of(look: Look, reply: object, rows: TraceBuilder) -> _patron.Planned:
    assert isinstance(look._sight, PatronSight)
    if isinstance(reply, PatronPlan):
        return reply, _as_given(reply, rows)
    return _patron.read(look._sight, _unread(look, reply, rows))


def decision_of(look: Look, reply: object, rows: TraceBuilder) -> tuple[Decided, Trace]:
    view = look._sight
    assert isinstance(view, CreatureView)
    if isinstance(reply, Decision) and reply.is_legal(view):
        decision, trace = reply, _as_given(reply, rows)
    else:
        reply = NoReply("the decision was not legal") if isinstance(reply, Decision) else reply
        decision, trace = _read(look, view, _unread(look, reply, rows))
    labels = {name: getattr(trace, name) for name in ("outcome", "engine", "model", "stood_in")}
    return Decided(decision=decision, reason=trace.reason, **labels), trace


def _read(look: Look, view: CreatureView, row: Trace) -> tuple[Decision, Trace]:
    """Choices that a tuned model was not taught are passive too, so instinct earns it nothing."""
    text, profile = row.raw or "", look._profile
    put = _taught.narrowed(view, profile)
    found = None if row.outcome == Outcome.FALLBACK else read_decision(put, text)
    if found is None:
        decision, reason = build(view, {}, ""), row.reason or mind.unusable(Completion(text=text))
        labels: dict[str, object] = {"outcome": Outcome.FALLBACK, "reason": reason}
    else:
        decision = build(view, found[0].chosen(), found[0].say)
        decision, vetted = mind._with_a_fit_line(view, decision, look.question, profile)
        labels = {"outcome": found[1], "stood_in": not vetted.is_shown}
    kept = {"parsed": decision.model_dump(), "raw": row.raw and text[:RAW_LIMIT]}
    return decision, row.model_copy(update=labels | kept)
