"""What is fixed when a run is created."""

from dataclasses import dataclass
from operator import not_

from pydantic import Field

from ttwcore.board.graph import Graph
from ttwcore.board.state import BoardState
from ttwcore.contracts.base import Contract, TextRef
from ttwcore.wood.table import Terms

FORMAT_VERSION = 5
"""The shape of what is stored and exported."""
RULES_VERSION = 3
"""The latest rules that this code plays. Golden tests hold each version to the same results."""


class Header(Contract):
    format: int = FORMAT_VERSION
    rules: int = RULES_VERSION
    scenario: str
    scenario_hash: TextRef | None = Field(default=None, exclude_if=lambda ref: ref is None)
    """Names the whole scenario among the run's texts. Format 1 had none: that is wood-classic."""
    seed: int
    turns: int
    deck: tuple[str, ...] = ()
    agendas: dict[str, str] = Field(default_factory=dict, exclude_if=not_)
    difficulty: str | None = Field(default=None, exclude_if=not_)
    day: str | None = Field(default=None, exclude_if=not_)
    """The date that gave the seed, in a story of the day."""
    cast: dict[str, str] = Field(default_factory=dict)
    mirror: bool = False
    forked_from: str | None = None
    board: Graph | None = None
    """Kept with the run, so that no later release moves its gates. Unset: the scenario's own."""
    carried: BoardState | None = None
    """The work that an edited board starts with."""


@dataclass(frozen=True)
class Setup:
    """A header with the data that it names, loaded."""

    header: Header
    terms: Terms | None
    """None in a scenario that has no market."""
    board: Graph
