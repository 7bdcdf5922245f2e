"""The table of the Patron's moves, and the steps that all of them go through."""

from collections.abc import Sequence
from typing import Any

from ttwcore.contracts.base import Refusal
from ttwcore.contracts.events.moves import MoveEvent
from ttwcore.contracts.moves import AnyMove, Cost, Quote, targets
from ttwcore.contracts.names import PATRON
from ttwcore.wood.moves.bribe import BribeRule
from ttwcore.wood.moves.broker import BrokerRule
from ttwcore.wood.moves.corner import CornerRule
from ttwcore.wood.moves.cover import CoverRule
from ttwcore.wood.moves.lend import LendRule
from ttwcore.wood.moves.rule import MoveRule
from ttwcore.wood.moves.short import ShortRule
from ttwcore.wood.moves.whisper import WhisperRule
from ttwcore.wood.table import Table

MOVES: dict[str, MoveRule[Any]] = {
    "whisper": WhisperRule(),
    "short": ShortRule(),
    "corner": CornerRule(),
    "lend": LendRule(),
    "bribe": BribeRule(),
    "broker": BrokerRule(),
    "cover": CoverRule(),
}
"""By `kind`, in the order in which the console shows them."""


def rule_for(move: AnyMove) -> MoveRule[Any]:
    return MOVES[move.kind]


def cost(table: Table, move: AnyMove) -> Cost:
    return rule_for(move).cost(table, move)


def free_pebbles(table: Table, queued: Sequence[AnyMove]) -> int:
    return max(0, table.world.accounts[PATRON] - sum(cost(table, move).purse for move in queued))


def check(table: Table, move: AnyMove, turn: int, queued: Sequence[AnyMove] = ()) -> None:
    """Raises unless `move` can play in `turn`, after the moves in `queued`."""
    rule = rule_for(move)
    if not rule.is_on(table.rules):
        raise Refusal(f"kind: this story's scenario has no {move.kind} move")
    rule.check_names(table, move)
    if table.world.ending or turn > table.terms.turns:
        raise Refusal("the story has ended; start a new run")
    if len(queued) >= table.rules.moves_per_turn:
        raise Refusal(f"{len(queued)} moves a turn is the limit; cancel one, or play the turn")
    for name in targets(move):
        if (returns := table.world.creatures[name].returns) is not None:
            raise Refusal(f"target: {name} is in exile until turn {returns}; choose another")
    for other in queued:
        if other.kind == move.kind and (shared := _subjects(move) & _subjects(other)):
            raise Refusal(f"a {move.kind} on {min(shared)} is already queued; cancel it first")
    if reason := rule.conflict(table, move, queued):
        raise Refusal(reason)
    price, free = cost(table, move).purse, free_pebbles(table, queued)
    if price > free:
        field = rule.priced_by and f"{rule.priced_by}: "
        raise Refusal(
            f"{field}this costs {price} pebbles and your purse has {free} free; spend less"
        )
    if reason := rule.obstacle(table, move, turn):
        raise Refusal(reason)


def _subjects(move: AnyMove) -> set[str]:
    return {*targets(move), *([move.good] if hasattr(move, "good") else [])}


def quote(table: Table, move: AnyMove) -> Quote:
    """Its cost, likely effect and risk, before the Patron commits to it."""
    effect, risk = rule_for(move).outlook(table, move)
    return Quote(**cost(table, move).model_dump(), effect=effect, risk=risk, label=move.label())


def play(table: Table, move: AnyMove) -> None:
    """Trades with the exchange happen at once. The rest wait for an answer."""
    price = cost(table, move)
    table.emit(MoveEvent, move=move, kind=move.kind, cost=price)
    table.repute(-price.reputation)
    rule_for(move).play(table, move, price)
    table.note(move.kind, min(targets(move) or _subjects(move), default=None))
    if targets(move):
        table.world.proposals.append(move)
