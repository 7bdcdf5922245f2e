"""A stored run, and the changes that can be committed to it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ttwcore.contracts.base import Contract
from ttwcore.contracts.chat import Trace
from ttwcore.run.header import Header
from ttwcore.run.inputs import AnyInput
from ttwcore.run.state import RunState


class Once(Contract):
    """An Idempotency-Key, hashed with its route, and a hash of the body that came with it."""

    key: str
    body: str


class Opening(Contract):
    """All that any replica needs to finish an open turn."""

    deadline: float
    owner: str
    once: Once | None = None
    stand_ins: dict[str, str]
    """Engines that instinct plays for in this turn, each with the reason."""


@dataclass(frozen=True)
class Run:
    id: str
    salt: str
    token_hash: str
    version: int
    state: RunState
    inputs: int
    events: int
    tokens: int = 0
    opening: Opening | None = None

    @property
    def life(self) -> str:
        """Tells a run from a deleted one that was created with the same key, and so had its id."""
        return f"{self.id}:{self.salt[:8]}"

    @property
    def header(self) -> Header:
        return self.state.setup.header


@dataclass(frozen=True)
class Change:
    inputs: Sequence[AnyInput] = ()
    traces: Sequence[Trace] = ()
    texts: Sequence[str] = ()
    opening: Opening | None = None
