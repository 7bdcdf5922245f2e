"""A whole turn in the wood."""

from collections.abc import Callable, Mapping, Sequence

from ttwcore.contracts.base import Refusal
from ttwcore.contracts.creature import CreatureView, Decided, Decision
from ttwcore.contracts.moves import AnyMove, Bribe, Broker, Corner, Lend, Whisper, targets
from ttwcore.contracts.names import PATRON
from ttwcore.wood import (
    bribes,
    corners,
    credit,
    exile,
    feelings,
    heat,
    heron,
    legends,
    living,
    market,
    moves,
    pacts,
    shorts,
    society,
    story,
    tips,
    verdicts,
)
from ttwcore.wood.table import Table

TOPICS = {"lend": "loan", "whisper": "tip", "bribe": "bribe", "broker": "pact", "corner": "corner"}


def open_turn(table: Table, queued: Sequence[AnyMove]) -> None:
    """Plays the frozen moves. One that the wood has overtaken since it was queued is dropped."""
    table.world.turn += 1
    table.announce("turn_opened")
    standing: list[AnyMove] = []
    for move in queued:
        try:
            moves.check(table, move, table.world.turn, standing)
            standing.append(move)
        except Refusal as refusal:
            table.tell("move_dropped", move=move.model_dump(mode="json"), reason=str(refusal))
    for move in standing:
        if moves.cost(table, move).purse <= table.world.accounts[PATRON]:
            moves.play(table, move)
        else:
            reason = "the move before it left too little in your purse"
            table.tell("move_dropped", move=move.model_dump(mode="json"), reason=reason)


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
        _report(table, name, decided[name])

    market.trade(table, views, decisions)
    for move in table.world.proposals:
        _answer(table, move, views, decisions)
    table.world.proposals = []
    society.act(table, {name: decision.social for name, decision in decisions.items()})
    pacts.hold(table)
    living.pass_the_night(table)

    fired = legends.fire(table)
    if fired:
        tips.settle(table, fired)
    corners.keep(table, fired)
    shorts.mark_to_market(table)
    credit.collect(table)
    verdicts.thaw(table)
    credit.collect_arrears(table)

    heat.cool(table)
    statements = {n: d.answers["heron"] for n, d in decisions.items() if "heron" in d.answers}
    heron.proceed(table, statements)
    board_rewards()
    feelings.fade(table)
    exile.welcome_back(table)
    story.turn_the_page(table)
    table.announce("turn_closed", prices=table.prices())


def _report(table: Table, name: str, decided: Decided) -> None:
    table.tell(
        "decision",
        creature=name,
        **decided.decision.model_dump(),
        outcome=decided.outcome.value,
        engine=decided.engine,
        model=decided.model,
        reason=decided.reason,
    )


def _answer(
    table: Table,
    move: AnyMove,
    views: Mapping[str, CreatureView],
    decisions: Mapping[str, Decision],
) -> None:
    answers = [decisions[name].answers[TOPICS[move.kind]] for name in targets(move)]
    for name, answer in zip(targets(move), answers, strict=True):
        # A creature has one line a turn, and it goes with the last thing that it was asked.
        is_last = views[name].offers[-1].topic == TOPICS[move.kind]
        say = decisions[name].say if is_last else ""
        table.tell("answer", creature=name, kind=move.kind, answer=answer, say=say)
    match move:
        case Lend():
            credit.lend(table, move, answers[0])
        case Whisper() if tip := tips.tip_to(table, move.target):
            tips.hear(table, tip, answers[0])
        case Bribe():
            bribes.hand_over(table, move, answers[0])
        case Broker():
            pacts.broker(table, move, answers)
        case Corner():
            corners.fund(table, move, answers[0])
