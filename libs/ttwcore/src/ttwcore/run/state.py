"""A run's state, and its digest."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property
from operator import not_

import orjson
from pydantic import Field

from ttwcore.board._memo import Memo
from ttwcore.board.graph import Graph
from ttwcore.board.owed import Owed, owed
from ttwcore.board.state import BoardState, Hex, TrailEntry
from ttwcore.board.table import BoardTable
from ttwcore.contracts.base import Record, Refusal
from ttwcore.contracts.creature import CreatureView
from ttwcore.contracts.moves import AnyMove, Move
from ttwcore.run._workshop_json import as_digested, as_stored, fields_of
from ttwcore.run.header import Setup
from ttwcore.run.inputs import Host
from ttwcore.wood import sight
from ttwcore.wood.table import Table
from ttwcore.wood.world import World


class Queued(Record):
    id: int
    move: Move


class Snapshot(Record):
    turn: int = 0
    """Turns closed."""
    turn_open: bool = False
    queue: list[Queued] = Field(default_factory=list)
    moves_queued: int = 0
    wood: World | None = None
    board: BoardState = Field(default_factory=BoardState)
    graph: Graph | None = Field(default=None, exclude_if=not_)
    """The board since its last revision. Unset: the header's."""
    host: Host | None = Field(default=None, exclude_if=not_)

    def queued_moves(self) -> list[AnyMove]:
        return [entry.move for entry in self.queue]


@dataclass(frozen=True)
class RunState:
    """Never changed once made: `step` gives a new one."""

    setup: Setup
    snapshot: Snapshot
    memo: Memo = field(default_factory=Memo, compare=False, repr=False)
    """A workshop's states share it, as they share the hexes that a step leaves alone."""

    @cached_property
    def serialised(self) -> bytes:
        if self.snapshot.wood is None:
            return orjson.dumps(fields_of(self.snapshot, self.memo, as_stored))
        return self.snapshot.model_dump_json().encode()

    @cached_property
    def digest(self) -> str:
        """Covers the world and the board, and leaves out ids, clocks, narration and wording.

        Until the ending it leaves out the creatures' secrets too, so no guess can be tested on it.
        """
        if self.snapshot.wood is None:
            covered = fields_of(self.snapshot, self.memo, as_digested)
        else:
            covered = orjson.loads(self.serialised)
            for here in covered["board"]["hexes"].values():
                here.pop("failed", None)
        del covered["queue"], covered["moves_queued"]
        covered.pop("host", None)
        (covered["wood"] or {}).pop("chatter", None)
        if self.keeps_secrets:
            del covered["wood"]["secrets"]
        return hashlib.sha256(orjson.dumps(covered, option=orjson.OPT_SORT_KEYS)).hexdigest()

    @property
    def finished(self) -> bool:
        return self.snapshot.wood is not None and self.snapshot.wood.ending is not None

    @property
    def keeps_secrets(self) -> bool:
        """The creatures know things that the Patron may not."""
        wood = self.snapshot.wood
        return wood is not None and wood.secrets is not None and wood.ending is None

    @cached_property
    def sights(self) -> dict[str, CreatureView]:
        """Cut once, for the turn's jobs and for its close."""
        return sight.creature_views(table_of(self.setup, self.snapshot))

    @cached_property
    def owed(self) -> list[Owed]:
        """The jobs that the board waits for."""
        return owed(board_of(self.setup, self.snapshot), self.memo)

    @property
    def awaits_work(self) -> bool:
        """Jobs are owed, so somebody must send them again after a crash."""
        return self.snapshot.turn_open or (self.snapshot.wood is None and bool(self.owed))


def read_in_parts(serialised: bytes) -> Snapshot:
    """For a thread. One call into pydantic would keep the interpreter to itself until the end."""
    fields = json.loads(serialised, object_hook=lambda part: part)
    board = fields["board"]
    board["hexes"] = {name: Hex.model_validate(here) for name, here in board["hexes"].items()}
    for unit in board["units"].values():
        unit["trail"] = [TrailEntry.model_validate(entry) for entry in unit["trail"]]
    return Snapshot.model_validate(fields)


def board_of(setup: Setup, snapshot: Snapshot) -> BoardTable:
    return BoardTable(
        snapshot.graph or setup.board, snapshot.board, snapshot.wood.turn if snapshot.wood else 0
    )


def table_of(setup: Setup, snapshot: Snapshot) -> Table:
    if setup.terms is None or snapshot.wood is None:
        raise Refusal(f"a {setup.header.scenario} run has no market, moves or turns")
    return Table(setup.terms, snapshot.wood)
