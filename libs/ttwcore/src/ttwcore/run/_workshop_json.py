"""A workshop's snapshot as JSON, written hex by hex, so that what a step left alone is reused."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import orjson
from pydantic import BaseModel

from ttwcore.board._memo import Memo
from ttwcore.board.state import Hex

if TYPE_CHECKING:
    from ttwcore.run.state import Snapshot

Encode = Callable[[BaseModel], orjson.Fragment]


def as_stored(part: BaseModel) -> orjson.Fragment:
    return orjson.Fragment(part.__pydantic_serializer__.to_json(part))


def as_digested(part: BaseModel) -> orjson.Fragment:
    fields = part.model_dump(mode="json", exclude={"failed"} if isinstance(part, Hex) else None)
    return orjson.Fragment(orjson.dumps(fields, option=orjson.OPT_SORT_KEYS))


def fields_of(snapshot: "Snapshot", memo: Memo, encode: Encode) -> dict[str, Any]:
    """As `model_dump` gives them, with each hex, trail entry and decision encoded already."""

    def named(_: str, part: BaseModel) -> orjson.Fragment:
        return encode(part)

    board = snapshot.board
    hollow = board.model_copy(update={"hexes": {}, "units": {}, "decisions": {}})
    fields = snapshot.model_copy(update={"board": hollow, "graph": None}).model_dump(mode="json")
    fields["board"] |= {
        "hexes": memo.each((encode, "hexes"), board.hexes, named),
        "units": {
            name: vars(unit) | {"trail": memo.grown((encode, "trail", name), unit.trail, encode)}
            for name, unit in board.units.items()
        },
        "decisions": memo.each((encode, "decisions"), board.decisions, named),
    }
    if snapshot.graph:
        fields |= memo.each((encode, "graph"), {"graph": snapshot.graph}, named)
    return {name: fields[name] for name in type(snapshot).model_fields if name in fields}
