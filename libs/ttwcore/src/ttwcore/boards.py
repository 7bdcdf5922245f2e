"""The boards that ship, and the workshop's placeholder units."""

from collections.abc import Sequence
from functools import cache

from ttwcore.contracts.base import Contract
from ttwcore.contracts.board_file import BoardFile, UnitEntry
from ttwcore.shipped import data_document, data_text


class Workshop(Contract):
    units: tuple[UnitEntry, ...]


@cache
def placeholder_units() -> Sequence[UnitEntry]:
    return data_document("scenarios", "workshop.yaml").validate(Workshop).units


@cache
def shipped_board(name: str) -> tuple[BoardFile, dict[str, str]]:
    """A board file with its sources."""
    file = data_document("boards", name, "board.yaml").validate(BoardFile)
    names = {source for node in file.nodes for source in node.sources}
    return file, {source: data_text("boards", name, source) for source in names}
