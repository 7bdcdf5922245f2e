"""Turns a request into a new run's Setup and the whole run to store, or into a fork's Setup."""

import re
import secrets
from dataclasses import replace
from datetime import UTC, datetime

from pydantic_core import to_json

from ttw_orchestrator.runs.catalogue import ScenarioCatalogue
from ttw_orchestrator.storage.records import Run
from ttwcore.board._limits import check_size
from ttwcore.board.carry import carried
from ttwcore.board.compiler import compile_board
from ttwcore.boards import placeholder_units, shipped_board
from ttwcore.contracts import dice
from ttwcore.contracts.api import MAX_SEED, NewFork, NewRun, Revision
from ttwcore.contracts.base import BadInput
from ttwcore.engines.council import Council
from ttwcore.run.export import Export, unplayed
from ttwcore.run.header import Header, Setup
from ttwcore.run.state import board_of
from ttwcore.scenarios import (
    WORKSHOP,
    load_setup,
    setup_of,
)

NODE_BYTES = 1000


def weight(request: NewRun | Revision) -> int:
    """The work of compiling it, as bytes of text. A node costs about as much as a page."""
    nodes = len(request.board.nodes) if request.board else 0
    scenario = len(to_json(request.scenario)) if isinstance(request, NewRun) else 0
    return sum(map(len, request.sources.values())) + NODE_BYTES * nodes + scenario


def new_run(
    request: NewRun, council: Council, scenarios: ScenarioCatalogue, earlier: Run | None = None
) -> tuple[Setup, Export]:
    # The seed gives away the deck, so one that the player did not choose cannot be guessed.
    seed = secrets.randbelow(MAX_SEED) if request.seed is None else request.seed
    if request.scenario == WORKSHOP or (request.scenario is None and request.board):
        _refuse_fields(request, WORKSHOP, "turns", "deck", "difficulty", "daily", "agendas")
        return _new_workshop(request, council, seed, earlier)
    scenario = scenarios.find(request.scenario)
    _refuse_fields(request, scenario.name, "board", "sources", "resume")
    check_size(scenario.compiled_board[0])
    if day := datetime.now(UTC).date().isoformat() if request.daily else None:
        for field in ("seed", "deck", "agendas", "turns"):
            if getattr(request, field) not in (None, (), {}):
                raise BadInput(
                    f"{field}: the story of the day has its own; remove this, or `daily`"
                )
        seed = dice.draw(MAX_SEED, "story of the day", day)
    header = Header(
        rules=scenario.rules.version,
        scenario=scenario.name,
        scenario_hash=scenario.hash,
        seed=seed,
        turns=request.turns or scenario.rules.story.turns,
        deck=request.deck,
        agendas=request.agendas,
        difficulty=request.difficulty,
        day=day,
        cast=_cast(council, tuple(scenario.rules.creatures), request.cast),
        mirror=request.mirror,
        board=scenario.board(seed),
    )
    setup = setup_of(header, scenario)
    council.check_wood_budget(header.cast)
    return setup, unplayed(setup, scenario.texts.values())


def _refuse_fields(request: NewRun, scenario: str, *fields: str) -> None:
    for field in fields:
        if getattr(request, field):
            raise BadInput(f"{field}: a {scenario} run takes none; remove it, or change `scenario`")


def _new_workshop(
    request: NewRun, council: Council, seed: int, earlier: Run | None
) -> tuple[Setup, Export]:
    file, sources = (request.board, {}) if request.board else shipped_board("starter")
    graph, texts = compile_board(file, sources | request.sources, placeholders=placeholder_units())
    if earlier and earlier.state.setup.terms:
        raise BadInput(f"resume: that run is not a {WORKSHOP}, so it has no work to keep")
    state = earlier.state if earlier else None
    header = Header(
        scenario=WORKSHOP,
        seed=seed,
        turns=0,
        cast=_cast(council, tuple(graph.units), request.cast),
        mirror=request.mirror,
        board=graph,
        carried=carried(board_of(state.setup, state.snapshot), graph) if state else None,
    )
    setup = load_setup(header)
    return setup, unplayed(setup, texts.values())


def carried_refs(header: Header) -> list[str]:
    """The texts that carried work names, which the earlier run holds."""
    return re.findall("[0-9a-f]{64}", header.carried.model_dump_json()) if header.carried else []


def fork_setup(request: NewFork, parent: Run, council: Council) -> Setup:
    units = tuple(parent.header.cast)
    kept = {unit: council.seat(unit, parent.header.cast) for unit in units}
    cast = _cast(council, units, kept | request.cast)
    header = parent.header.model_copy(
        update={"cast": cast, "mirror": False, "forked_from": parent.id}
    )
    setup = replace(parent.state.setup, header=header)
    if setup.terms:
        council.check_wood_budget(cast)
    return setup


def _cast(council: Council, units: tuple[str, ...], chosen: dict[str, str]) -> dict[str, str]:
    for unit, engine in chosen.items():
        if unit not in units:
            raise BadInput(f"cast.{unit}: nobody has this name; use {', '.join(units)}")
        if engine not in council.engine_names:
            known = ", ".join(council.engine_names)
            raise BadInput(f"cast.{unit}: no engine is called {engine!r}; use {known}")
    return {unit: council.seat(unit, chosen) for unit in units}
