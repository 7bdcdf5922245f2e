"""Gathers a decision from every creature: one job for each engine, and instinct for the gaps."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping

from pydantic import ValidationError

from ttw_orchestrator.jobs.dispatcher import Dispatcher
from ttw_orchestrator.storage.records import Change, Opening, Run
from ttwcore.contracts.chat import Trace
from ttwcore.contracts.creature import CreatureView, Decided, Decision, MarketJob, MarketReply
from ttwcore.engines import mind
from ttwcore.engines.council import Council
from ttwcore.mesh import subjects
from ttwcore.run.inputs import CloseTurn

NO_REPLY = "no worker answered before the deadline"
OVERTAKEN = "the decision was no longer legal when the turn closed"


async def gather(
    dispatcher: Dispatcher,
    council: Council,
    run: Run,
    opening: Opening,
    views: Mapping[str, CreatureView],
    *,
    resumed: bool,
) -> dict[str, Trace]:
    seated: dict[str, list[CreatureView]] = defaultdict(list)
    for name, view in views.items():
        seated[council.seat(name, run.header.cast)].append(view)

    async def ask(engine: str, seats: list[CreatureView]) -> list[Trace]:
        reply = None
        if engine not in opening.stand_ins:
            job = MarketJob(
                id=f"{run.life}:{seats[0].turn}:{engine}",
                run=run.id,
                deadline=opening.deadline,
                views=tuple(seats),
            )
            reply = await dispatcher.ask(subjects.market(engine), job, MarketReply, resumed=resumed)
        answered = {trace.actor: trace for trace in reply.traces} if reply else {}
        model, reason = council.engine(engine).model, opening.stand_ins.get(engine, NO_REPLY)
        return [answered.get(v.name) or mind.fallback(v, engine, model, reason) for v in seats]

    replies = await asyncio.gather(*(ask(engine, seats) for engine, seats in seated.items()))
    return {trace.actor: trace for traces in replies for trace in traces}


def closing(turn: int, views: Mapping[str, CreatureView], traces: Mapping[str, Trace]) -> Change:
    """No reply is trusted to be legal: it may be of another release, or the run may have moved."""
    decisions, rows = {}, []
    for name, view in views.items():
        trace = traces[name]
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
            reason=trace.reason,
        )
    return Change(inputs=[CloseTurn(turn=turn, decisions=decisions)], traces=rows)


def _legal(trace: Trace, view: CreatureView) -> Decision | None:
    try:
        decision = Decision.model_validate(trace.parsed)
    except ValidationError:
        return None
    return decision if decision.is_legal(view) else None
