"""Turns a request into a new run or a fork."""

import re
import secrets
from typing import Annotated

from pydantic import BeforeValidator, Field, StrictBool

from ttw_orchestrator.storage.records import Run
from ttwcore.board.carry import carried
from ttwcore.board.compiler import compile_board
from ttwcore.boards import placeholder_units, shipped_board
from ttwcore.contracts.base import BadInput, Contract, Name
from ttwcore.contracts.board_file import BoardFile
from ttwcore.contracts.names import CREATURES, folded
from ttwcore.engines.council import Council, Seat
from ttwcore.run.export import Export, branch, unplayed
from ttwcore.run.header import Header
from ttwcore.run.state import board_of
from ttwcore.scenarios import WOOD, WORKSHOP, load_setup, wood_board, wood_rules, wood_texts

MAX_TURNS = 10_000
# What JSON carries exactly, in every language.
MAX_SEED = 2**53
Key = Annotated[Name, BeforeValidator(folded)]
_NOT_FOR = {WOOD: ("board", "sources", "resume"), WORKSHOP: ("turns", "deck")}


class Earlier(Contract):
    id: str = Field(max_length=64)
    token: str = Field(max_length=255)


class NewRun(Contract):
    seed: int | None = Field(default=None, strict=True, ge=-MAX_SEED, le=MAX_SEED)
    scenario: Key | None = Field(default=None, description="`workshop` with a board, else `wood`.")
    turns: int | None = Field(default=None, strict=True, ge=1, le=MAX_TURNS)
    deck: tuple[Key, ...] = Field(default=(), max_length=MAX_TURNS)
    cast: dict[Seat, Seat] = Field(default_factory=dict, max_length=100)
    mirror: StrictBool = False
    board: BoardFile | None = None
    sources: dict[str, str] = Field(default_factory=dict, description="Each name's text.")
    resume: Earlier | None = Field(default=None, description="Keeps that run's unaffected work.")


class NewFork(Contract):
    turn: int = Field(strict=True, ge=0)
    cast: dict[Seat, Seat] = Field(default_factory=dict, max_length=100)


def new_run(request: NewRun, council: Council, earlier: Run | None = None) -> Export:
    # The seed gives away the deck, so one that the player did not choose cannot be guessed.
    seed = secrets.randbelow(MAX_SEED) if request.seed is None else request.seed
    scenario = request.scenario or (WORKSHOP if request.board else WOOD)
    for field in _NOT_FOR.get(scenario, ()):
        if getattr(request, field):
            raise BadInput(f"{field}: a {scenario} run takes none; remove it, or change `scenario`")
    if scenario == WORKSHOP:
        return _new_workshop(request, council, seed, earlier)
    header = Header(
        scenario=scenario,
        seed=seed,
        turns=request.turns or wood_rules().story.turns,
        deck=request.deck,
        cast=_cast(council, CREATURES, request.cast),
        mirror=request.mirror,
        board=wood_board(seed) if scenario == WOOD else None,
    )
    setup = load_setup(header)
    council.check_wood_budget(header.cast)
    return unplayed(setup, wood_texts().values())


def _new_workshop(request: NewRun, council: Council, seed: int, earlier: Run | None) -> Export:
    file, sources = (request.board, {}) if request.board else shipped_board("starter")
    graph, texts = compile_board(file, sources | request.sources, placeholders=placeholder_units())
    if earlier and earlier.header.scenario != WORKSHOP:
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
    return unplayed(load_setup(header), texts.values())


def carried_refs(header: Header) -> list[str]:
    """The texts that carried work names, which the earlier run holds."""
    return re.findall("[0-9a-f]{64}", header.carried.model_dump_json()) if header.carried else []


def new_fork(request: NewFork, parent_id: str, parent: Export, council: Council) -> Export:
    units = tuple(parent.header.cast)
    kept = {unit: council.seat(unit, parent.header.cast) for unit in units}
    cast = _cast(council, units, kept | request.cast)
    header = parent.header.model_copy(
        update={"cast": cast, "mirror": False, "forked_from": parent_id}
    )
    if header.scenario == WOOD:
        council.check_wood_budget(cast)
    return branch(parent, load_setup(header), request.turn)


def _cast(council: Council, units: tuple[str, ...], chosen: dict[str, str]) -> dict[str, str]:
    for unit, engine in chosen.items():
        if unit not in units:
            raise BadInput(f"cast.{unit}: nobody has this name; use {', '.join(units)}")
        if engine not in council.engine_names:
            known = ", ".join(council.engine_names)
            raise BadInput(f"cast.{unit}: no engine is called {engine!r}; use {known}")
    return {unit: council.seat(unit, chosen) for unit in units}
