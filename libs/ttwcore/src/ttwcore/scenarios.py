"""Loads the data that a run's header names."""

from functools import cache

from ttwcore.board.compiler import compile_board, with_rewards
from ttwcore.board.graph import Graph
from ttwcore.boards import shipped_board
from ttwcore.contracts.base import BadInput, plain_line
from ttwcore.contracts.board_file import UnitEntry
from ttwcore.run.header import Header, Setup
from ttwcore.shipped import data_document
from ttwcore.wood.rules import Rules
from ttwcore.wood.table import Terms

WOOD, WORKSHOP = "wood", "workshop"


@cache
def wood_rules() -> Rules:
    return data_document("scenarios", "wood.yaml").validate(Rules)


@cache
def _wood_graph() -> tuple[Graph, dict[str, str]]:
    units = [
        UnitEntry(name=name, title=creature.title, profile=f"Temper: {creature.temper}.")
        for name, creature in wood_rules().creatures.items()
    ]
    return compile_board(*shipped_board(WOOD), placeholders=units, played=True)


def wood_board(seed: int) -> Graph:
    return with_rewards(_wood_graph()[0], shipped_board(WOOD)[0], seed)


def wood_texts() -> dict[str, str]:
    """The passages that the wood's board names by hash."""
    return _wood_graph()[1]


def load_setup(header: Header) -> Setup:
    if header.scenario == WORKSHOP and header.board:
        return Setup(header, None, header.board)
    if header.scenario != WOOD:
        name = plain_line(header.scenario, 40)
        raise BadInput(f"scenario: {name!r} is unknown; use {WOOD} or {WORKSHOP}")
    rules = wood_rules()
    for key in header.deck:
        if key not in rules.legends:
            raise BadInput(f"deck: {key!r} is not a legend; use {', '.join(rules.legends)}")
    terms = Terms(rules, header.seed, header.turns, header.deck)
    return Setup(header, terms, header.board or wood_board(header.seed))
