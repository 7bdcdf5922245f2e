"""Turns the terms that an offer states into a move for the Patron to confirm."""

from collections.abc import Mapping, Sequence

from pydantic import ValidationError

from ttwcore.contracts.moves import AnyMove, targets
from ttwcore.wood import moves
from ttwcore.wood.moves import bribe
from ttwcore.wood.table import Table


def as_a_move(
    table: Table, name: str, stated: Mapping[str, object], queued: Sequence[AnyMove]
) -> AnyMove:
    """The desk's own draft fills in whatever is not stated, or is past what a move can hold."""
    rule = moves.MOVES[str(stated["kind"])]
    move = rule.desk(table, moves.free_pebbles(table, queued)).draft
    whom: dict[str, object] = {"target": name}
    if move.kind == "broker":
        whom = {"targets": (name, next(other for other in targets(move) if other != name))}
    elif move.kind == "bribe":
        whom["amount"] = bribe.asking_price(table, name)
    for field, value in (*whom.items(), *stated.items()):
        try:
            move = move.model_validate({**dict(move), field: value})
        except ValidationError:
            continue
    return move
