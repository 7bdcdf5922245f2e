"""A whole turn in the wood."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from ttwcore._released import moved_from
from ttwcore.contracts.base import Refusal
from ttwcore.contracts.creature import COUNTER, CreatureView, Decided, Decision
from ttwcore.contracts.events.market import DecisionEvent
from ttwcore.contracts.events.moves import AnswerEvent, MoveDroppedEvent
from ttwcore.contracts.events.story import TurnClosedEvent, TurnOpenedEvent
from ttwcore.contracts.moves import AnyMove, targets
from ttwcore.contracts.names import PATRON
from ttwcore.wood import legends, moves, story
from ttwcore.wood._intrigue import approaches, claims, discretion, phases
from ttwcore.wood._talk import chatter, goodwill, promises
from ttwcore.wood.court import _judgment, exile, heat, heron, verdicts
from ttwcore.wood.market import living, trading
from ttwcore.wood.moves import corner, lend, short, whisper
from ttwcore.wood.society import feelings, pacts, social
from ttwcore.wood.table import Table


def open_turn(table: Table, queued: Sequence[AnyMove]) -> None:
    """Plays the frozen moves. One that the wood has overtaken since it was queued is dropped."""
    table.world.turn += 1
    table.emit(TurnOpenedEvent)
    if table.world.talk:
        table.world.talk.spoken = 0
    standing: list[AnyMove] = []
    for move in queued:
        try:
            moves.check(table, move, table.world.turn, standing)
            standing.append(move)
        except Refusal as refusal:
            table.emit(MoveDroppedEvent, move=move, reason=str(refusal))
    for move in standing:
        if moves.cost(table, move).purse <= table.world.accounts[PATRON]:
            moves.play(table, move)
        else:
            reason = "the move before it left too little in your purse"
            table.emit(MoveDroppedEvent, move=move, reason=reason)
    phases.dawn(table)


def close_turn(
    table: Table,
    views: Mapping[str, CreatureView],
    decided: Mapping[str, Decided],
    board_rewards: Callable[[], None],
) -> None:
    if decided.keys() != views.keys():
        raise Refusal(f"the turn needs one decision from each of {', '.join(views)}")
    decisions = {name: decided[name].decision for name in views}
    for name, view in views.items():
        if not decisions[name].is_legal(view):
            raise Refusal(f"{name}'s decision is not among its legal options")
        say = chatter.spoken(table, name, discretion.spoken(table, view, decisions[name].say))
        if say != decisions[name].say:
            decisions[name] = decisions[name].model_copy(update={"say": say})
        _report(table, name, decisions[name], decided[name])

    knocks = phases.before_the_market(table, decisions)
    trading.trade(table, views, decisions)
    table.note("price")
    for move in table.world.proposals:
        _answer(table, move, views, decisions)
    table.world.proposals = []
    phases.after_the_market(table, decisions)
    social.act(table, {name: decision.social for name, decision in decisions.items()})
    pacts.hold(table)
    table.note("price")
    living.pass_the_night(table)

    foreseen = table.now in table.patron.foreseen
    fired = legends.fire(table)
    if fired:
        table.note("legend", fired.good)
        whisper.settle(table, fired)
        if table.rules.intrigue:
            claims.settle(table, fired, foreseen=foreseen)
    corner.keep(table, fired)
    short.mark_to_market(table)
    phases.dusk(table, decisions)
    lend.collect(table)
    verdicts.thaw(table)
    lend.collect_arrears(table)

    heat.cool(table)
    statements = {n: d.answers["heron"] for n, d in decisions.items() if "heron" in d.answers}
    heron.proceed(table, statements)
    board_rewards()
    promises.review(table, at_dusk=True)
    goodwill.pay(table)
    feelings.fade(table)
    exile.welcome_back(table)
    phases.night(table, knocks)
    story.turn_the_page(table)
    _judgment.warn(table)
    table.emit(TurnClosedEvent, prices=table.prices())


def _report(table: Table, name: str, decision: Decision, decided: Decided) -> None:
    table.emit(
        DecisionEvent,
        creature=name,
        **decision.model_dump(exclude={"answers"}),
        answers=decision.open_answers(),
        outcome=decided.outcome,
        engine=decided.engine,
        model=decided.model,
        reason=decided.reason,
        with_instinct=decided.with_instinct or None,
        stood_in=decided.stood_in or None,
    )


def _answer(
    table: Table,
    move: AnyMove,
    views: Mapping[str, CreatureView],
    decisions: Mapping[str, Decision],
) -> None:
    rule = moves.rule_for(move)
    answers = [decisions[name].answers[rule.topic] for name in targets(move)]
    for name, answer in zip(targets(move), answers, strict=True):
        # A creature has one line a turn, and it goes with the last thing that it was asked.
        say = decisions[name].say if views[name].open_offers[-1].topic == rule.topic else ""
        table.emit(AnswerEvent, creature=name, kind=move.kind, answer=answer, say=say)
    if COUNTER in answers and table.rules.intrigue:
        put = next(one for one in views[targets(move)[0]].offers if one.topic == rule.topic)
        approaches.counter(table, move, put.haggle)
    else:
        rule.settle(table, move, answers)
    table.note(move.kind, targets(move)[0])


if not TYPE_CHECKING:
    __getattr__ = moved_from(__name__)
