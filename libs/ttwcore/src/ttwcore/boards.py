"""The boards that ship: the wood's own, and the workshop's placeholder units."""

from functools import cache, lru_cache

from ttwcore.board.compiler import compile_board, with_rewards
from ttwcore.board.graph import Graph
from ttwcore.contracts.base import Contract
from ttwcore.contracts.board_file import BoardFile, UnitEntry
from ttwcore.shipped import data_document, data_text
from ttwcore.wood.rules import Rules


class Workshop(Contract):
    units: tuple[UnitEntry, ...]


@cache
def placeholder_units() -> tuple[UnitEntry, ...]:
    return data_document("scenarios", "workshop.yaml").validate(Workshop).units


@cache
def _wood() -> tuple[BoardFile, Graph, dict[str, str]]:
    file = data_document("boards", "wood.yaml").validate(BoardFile)
    creatures = data_document("scenarios", "wood.yaml").validate(Rules).creatures
    units = [
        UnitEntry(name=name, title=one.title, profile=f"Your nature: {one.temper}.")
        for name, one in creatures.items()
    ]
    names = {name for node in file.nodes for name in node.sources}
    sources = {name: data_text("boards", "wood", name) for name in names}
    return file, *compile_board(file, sources, placeholders=units, played=True)


@lru_cache(maxsize=256)
def wood_board(seed: int) -> Graph:
    file, graph, _ = _wood()
    return with_rewards(graph, file, seed)


def wood_texts() -> dict[str, str]:
    """The same for every story."""
    return _wood()[2]
