"""From a run to what a mind in the Patron's seat is shown, and from its plan to inputs."""

from collections.abc import Callable, Iterable, Iterator

from ttwcore.contracts.autopilot import PatronPlan, PatronSight, PlanReport
from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.contracts.chat import Outcome, Trace, plain_reason
from ttwcore.contracts.patron import PatronView
from ttwcore.run._menu import menu
from ttwcore.run.inputs import AnswerApproach, AnyInput, NoteGuess, NotePlan, QueueMove
from ttwcore.run.state import RunState, table_of
from ttwcore.run.step import check_turn
from ttwcore.run.views import patron_view


def sight(state: RunState, lately: Iterable[str]) -> PatronSight:
    table = table_of(state.setup, state.snapshot)
    check_turn(table, state.snapshot, state.snapshot.turn + 1)
    view, intrigue = patron_view(state, digest=False), table.rules.intrigue
    return PatronSight(
        view=view,
        menu=menu(state, view),
        usual_prices={good: one.price for good, one in table.rules.goods.items()},
        agendas={key: one.title for key, one in intrigue.agendas.items()} if intrigue else {},
        lately=tuple(lately),
    )


def _steps(plan: PatronPlan, view: PatronView) -> Iterator[tuple[str, AnyInput]]:
    for one in view.approaches:
        if choice := plan.answers.get(one.id):
            label = f"{choice.title()} {one.sender.title()}'s {one.kind}"
            yield label, AnswerApproach(id=one.id, choice=choice)
    for move in plan.moves:
        yield move.label(), QueueMove(move=move)
    for guess in plan.guesses:
        yield f"Guess {guess.agenda} for {guess.creature.title()}", NoteGuess(guess=guess)


def carry_out(
    plan: PatronPlan, trace: Trace, view: PatronView, submit: Callable[[AnyInput], object]
) -> PlanReport:
    """Submits each step that the rules allow, and then the report. The line is the caller's."""
    did, refused = [], [f"{field} (it is not among the choices)" for field in plan.unread]
    for label, entry in _steps(plan, view):
        try:
            submit(entry)
            did.append(label)
        except (Refusal, BadInput) as error:
            refused.append(f"{label} ({error})")
    is_fallback = trace.outcome == Outcome.FALLBACK
    report = PlanReport(
        reason=plan.reason,
        did=tuple(did),
        refused=tuple(refused),
        outcome=trace.outcome,
        engine=trace.engine,
        model=trace.model,
        fault=plain_reason(trace.reason or "") if is_fallback else None,
    )
    submit(NotePlan(report=report))
    return report
