"""Turns a request into a new run or a fork."""

import secrets
from typing import Annotated

from pydantic import BeforeValidator, Field, StrictBool

from ttwcore.contracts.base import BadInput, Contract, Name
from ttwcore.contracts.names import CREATURES, folded
from ttwcore.engines.council import Council, Seat
from ttwcore.run.export import Export, branch, unplayed
from ttwcore.run.header import Header
from ttwcore.scenarios import WOOD, load_setup, wood_rules

MAX_TURNS = 10_000
# What JSON carries exactly, in every language.
MAX_SEED = 2**53
Key = Annotated[Name, BeforeValidator(folded)]


class NewRun(Contract):
    seed: int | None = Field(default=None, strict=True, ge=-MAX_SEED, le=MAX_SEED)
    scenario: Key = WOOD
    turns: int | None = Field(default=None, strict=True, ge=1, le=MAX_TURNS)
    deck: tuple[Key, ...] = Field(default=(), max_length=MAX_TURNS)
    cast: dict[Seat, Seat] = Field(default_factory=dict, max_length=100)
    mirror: StrictBool = False


class NewFork(Contract):
    turn: int = Field(strict=True, ge=0)
    cast: dict[Seat, Seat] = Field(default_factory=dict, max_length=100)


def new_run(request: NewRun, council: Council) -> Export:
    header = Header(
        scenario=request.scenario,
        # The seed gives away the deck, so one that the player did not choose cannot be guessed.
        seed=secrets.randbelow(MAX_SEED) if request.seed is None else request.seed,
        turns=request.turns or wood_rules().story.turns,
        deck=request.deck,
        cast=_cast(council, CREATURES, request.cast),
        mirror=request.mirror,
    )
    council.check_wood_budget(header.cast)
    return unplayed(load_setup(header))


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
