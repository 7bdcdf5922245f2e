"""Turns the results of a turn's round into the one input that closes it."""

from pydantic import ValidationError

from ttw_orchestrator.storage.records import Change, Run
from ttwcore.board.commands import Deliver
from ttwcore.contracts.chat import Trace, discreet_reason, plain_reason
from ttwcore.contracts.creature import CreatureView, Decided, Decision
from ttwcore.engines import mind
from ttwcore.run.inputs import CloseTurn, OnBoard

OVERTAKEN = "the decision was no longer legal when the turn closed"


def closing(run: Run, results: Change) -> Change:
    """No reply is trusted to be legal: it may be of another release, or the run may have moved."""
    decisions, rows = {}, []
    shown = discreet_reason if run.state.keeps_secrets else plain_reason
    for name, view in run.state.sights.items():
        trace = results.decisions[name]
        if (decision := _legal(trace, view)) is None:
            stand_in = mind.fallback(view, trace.engine, trace.model, OVERTAKEN)
            trace = trace.model_copy(
                update={
                    field: getattr(stand_in, field) for field in ("parsed", "outcome", "reason")
                }
            )
            decision = Decision.model_validate(trace.parsed)
        rows.append(trace)
        decisions[name] = Decided(
            decision=decision,
            outcome=trace.outcome,
            engine=trace.engine,
            model=trace.model,
            reason=trace.reason and shown(trace.reason),
            with_instinct=trace.with_instinct,
            stood_in=trace.stood_in,
        )
    work, later = [], []
    for entry in results.inputs:
        if isinstance(entry, OnBoard) and isinstance(entry.command, Deliver):
            work.append(entry.command)
        else:
            later.append(entry)
    close = CloseTurn(turn=run.state.snapshot.turn + 1, decisions=decisions, results=tuple(work))
    return Change(inputs=[close, *later], traces=[*rows, *results.traces], texts=results.texts)


def _legal(trace: Trace, view: CreatureView) -> Decision | None:
    try:
        decision = Decision.model_validate(trace.parsed)
    except ValidationError:
        return None
    return decision if decision.is_legal(view) else None
