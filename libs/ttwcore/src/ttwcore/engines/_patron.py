"""Asks a model to play the Patron. Where it cannot, the Patron does nothing."""

from ttwcore.contracts.autopilot import PatronPlan, PatronSight
from ttwcore.contracts.chat import INSTINCT, Completion, Outcome, Profile, Question, Trace
from ttwcore.engines import mind
from ttwcore.engines.client import EngineError, Model
from ttwcore.minds import _patron, _patron_instinct
from ttwcore.minds._thinking import unfinished_thought
from ttwcore.minds._traces import RAW_LIMIT, TraceBuilder

Planned = tuple[PatronPlan, Trace]


def question(sight: PatronSight) -> Question:
    """Its seed follows the turn, since the run's own would tell a server the deck."""
    return _patron.question(sight, mind.template("patron.j2"), sight.view.turn)


def traces(turn: int, engine: str, model: str) -> TraceBuilder:
    return TraceBuilder(turn, "patron", "patron", engine, model)


def by_instinct(sight: PatronSight, engine: str = INSTINCT) -> Planned:
    plan, rows = _patron_instinct.decide(sight), traces(sight.view.turn + 1, engine, INSTINCT)
    return plan, rows.row(Outcome.INSTINCT, parsed=plan.model_dump(mode="json"))


async def ask(
    asked: Question, rows: TraceBuilder, model: Model, deadline: float, allowance: int | None = None
) -> Trace:
    """A row with the reply still unread, or a fallback. It never raises for what a server does."""
    try:
        sent = asked.model_copy(update={"allowance": allowance})
        completion = await mind.complete(model, sent, deadline)
    except EngineError as error:
        return rows.row(Outcome.FALLBACK, asked, reason=str(error))
    return unread(asked, rows, completion, model.profile)


def unread(asked: Question, rows: TraceBuilder, completion: Completion, profile: Profile) -> Trace:
    """A row whose `raw` is the whole text. It is a fallback if the model never stopped thinking."""
    reason = unfinished_thought(completion, asked, profile)
    row = rows.row(Outcome.FALLBACK if reason else Outcome.VALID, asked, completion, reason=reason)
    return row.model_copy(update={"raw": completion.text})


def read(sight: PatronSight, trace: Trace) -> Planned:
    """The plan in a row from `ask`, and the row as it is kept."""
    text, is_answered = trace.raw or "", trace.outcome != Outcome.FALLBACK
    found = _patron.read_plan(sight, text) if is_answered else None
    plan, outcome = found or (PatronPlan(), Outcome.FALLBACK)
    reason = None if found else trace.reason or mind.unusable(Completion(text=text))
    kept = {"parsed": plan.model_dump(mode="json"), "raw": trace.raw and text[:RAW_LIMIT]}
    return plan, trace.model_copy(update=kept | {"outcome": outcome, "reason": reason})
