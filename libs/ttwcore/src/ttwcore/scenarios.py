"""Loads the data that a run's header names."""

from functools import cache

from ttwcore.contracts.base import BadInput, plain_line
from ttwcore.run.header import Header, Setup
from ttwcore.shipped import data_document
from ttwcore.wood.rules import Rules
from ttwcore.wood.table import Terms

WOOD = "wood"


@cache
def wood_rules() -> Rules:
    return data_document("scenarios", "wood.yaml").validate(Rules)


def load_setup(header: Header) -> Setup:
    if header.scenario != WOOD:
        raise BadInput(f"scenario: {plain_line(header.scenario, 40)!r} is unknown; use {WOOD}")
    rules = wood_rules()
    for key in header.deck:
        if key not in rules.legends:
            raise BadInput(f"deck: {key!r} is not a legend; use {', '.join(rules.legends)}")
    return Setup(header, Terms(rules, header.seed, header.turns, header.deck))
