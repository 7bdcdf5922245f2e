"""What is fixed when a run is created."""

from dataclasses import dataclass

from pydantic import Field

from ttwcore.board.graph import Graph
from ttwcore.board.state import BoardState
from ttwcore.contracts.base import Contract
from ttwcore.wood.table import Terms

FORMAT_VERSION = 1
"""The shape of what is stored and exported."""
RULES_VERSION = 1
"""Raised whenever the same inputs would give another state. A golden test enforces it."""


class Header(Contract):
    format: int = FORMAT_VERSION
    rules: int = RULES_VERSION
    scenario: str
    seed: int
    turns: int
    deck: tuple[str, ...] = ()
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
