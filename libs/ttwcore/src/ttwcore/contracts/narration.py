"""What the narrator is shown of a turn, and what it tells."""

from operator import not_
from typing import Any, Literal

from pydantic import Field

from ttwcore.contracts.base import Contract
from ttwcore.contracts.chat import Trace

HEADLINE_LIMIT = 90
LINE_LIMIT = 120


class Scene(Contract):
    """The public events of one closed turn."""

    turn: int
    events: tuple[dict[str, Any], ...]
    subjects: dict[str, str] = Field(default_factory=dict)
    """The scenario's creatures and goods, each with its title. Empty: the shipped wood's."""


class Scenes(Contract):
    scenes: tuple[Scene, ...]
    latest: int = Field(description="The run's last closed turn.")
    engine: str
    budget_spent: bool
    benched: bool = Field(default=False, description="Its model has lately been untrue too often.")


class Dialogue(Contract):
    speaker: str
    line: str = Field(max_length=LINE_LIMIT)


class Narration(Contract):
    turn: int
    headline: str = Field(max_length=HEADLINE_LIMIT)
    dialogue: Dialogue | None = None
    ticker: tuple[str, ...] = Field(description="The turn's news in authored words.")
    source: Literal["model", "ticker"] = "ticker"
    reason: str | None = Field(default=None, description="Why the ticker stood in for a model.")
    pending: bool = Field(default=False, description="The narrator has yet to tell this turn.")
    recap: tuple[str, ...] = Field(
        default=(), exclude_if=not_, description="On a chapter's last turn, its main events."
    )


class Narrated(Contract):
    run: str
    narration: Narration
    trace: Trace | None = None
