"""Scenarios: reading one, and finding the one that a run's header names."""

from collections.abc import Mapping

from ttwcore.board.graph import Graph
from ttwcore.contracts.base import BadInput, plain_line, text_ref
from ttwcore.run.header import Header, Setup
from ttwcore.scenarios.reading import (
    CLASSIC,
    WOOD,
    WORKSHOP,
    load_scenario,
    scenario_from,
    shipped_names,
    shipped_scenario,
    stored_scenario,
)
from ttwcore.scenarios.scenario import Scenario
from ttwcore.wood import _variety
from ttwcore.wood.rules import Rules
from ttwcore.wood.table import Terms

__all__ = [
    "CLASSIC",
    "WOOD",
    "WORKSHOP",
    "Scenario",
    "load_scenario",
    "load_setup",
    "scenario_from",
    "scenario_of",
    "setup_of",
    "shipped_names",
    "shipped_scenario",
    "wood_board",
    "wood_rules",
    "wood_texts",
]


def wood_rules() -> Rules:
    return shipped_scenario(WOOD).rules


def wood_board(seed: int) -> Graph:
    return shipped_scenario(WOOD).board(seed)


def wood_texts() -> dict[str, str]:
    """The passages that the wood's board names by hash."""
    return shipped_scenario(WOOD).compiled_board[1]


def scenario_of(header: Header, texts: Mapping[str, str] | None = None) -> Scenario:
    """The scenario of a run that has a market. `texts` are the run's own, such as an export's."""
    ref = header.scenario_hash
    if ref is None:
        return shipped_scenario(CLASSIC if header.scenario == WOOD else header.scenario)
    if texts and ref in texts:
        if text_ref(texts[ref]) != ref:
            raise BadInput("scenario: its text does not match its hash; export the run again")
        return stored_scenario(header.scenario, texts[ref])
    for shipped in map(shipped_scenario, shipped_names()):
        if shipped.hash == ref:
            return stored_scenario(header.scenario, shipped.text)
    raise BadInput(f"texts: the scenario {plain_line(header.scenario, 48)!r} is not among them")


def load_setup(header: Header, texts: Mapping[str, str] | None = None) -> Setup:
    """A run of a scenario that does not ship needs its `texts`, which hold that scenario."""
    if header.scenario == WORKSHOP and header.board:
        return Setup(header, None, header.board)
    return setup_of(header, scenario_of(header, texts))


def setup_of(header: Header, scenario: Scenario) -> Setup:
    legends = scenario.rules.legends
    for key in header.deck:
        if key not in legends:
            raise BadInput(f"deck: {key!r} is not a legend; use {', '.join(legends)}")
    _check_agendas(header, scenario)
    twist = _variety.twist_of(scenario.rules, header.seed)
    difficulty = _variety.difficulty_of(scenario.rules, header.difficulty)
    rules = _variety.dealt(scenario.rules, header.seed, twist, difficulty)
    agendas = tuple(header.agendas.items())
    terms = Terms(rules, header.seed, header.turns, header.deck, agendas, twist, difficulty)
    return Setup(header, terms, header.board or scenario.board(header.seed))


def _check_agendas(header: Header, scenario: Scenario) -> None:
    cast, intrigue = scenario.rules.creatures, scenario.rules.intrigue
    for name, agenda in header.agendas.items():
        if intrigue is None:
            raise BadInput(f"agendas: the creatures of {scenario.name} have none; remove this")
        if name not in cast:
            raise BadInput(f"agendas.{name}: nobody has this name; use {', '.join(cast)}")
        if agenda not in intrigue.agendas:
            known = ", ".join(intrigue.agendas)
            raise BadInput(f"agendas.{name}: {agenda!r} is not an agenda; use {known}")
