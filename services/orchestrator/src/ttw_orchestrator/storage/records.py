"""A stored run, and the changes that can be committed to it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import BaseModel

from ttwcore.contracts.base import Contract, text_ref
from ttwcore.contracts.chat import Trace
from ttwcore.contracts.narration import Narration
from ttwcore.contracts.patron import PatronView
from ttwcore.run.header import Header
from ttwcore.run.inputs import AnyInput, Host
from ttwcore.run.state import RunState
from ttwcore.run.views import patron_view


class Once(Contract):
    """An Idempotency-Key, hashed with its route, and a hash of the body that came with it."""

    key: str
    body: str


def body_hash(body: BaseModel | None) -> str:
    return text_ref(json.dumps(body.model_dump(mode="json") if body else None, sort_keys=True))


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
    narrated: int = 0
    """How many turns had their narration when the run was loaded. It is outside the version."""
    size: int = 0
    """The bytes that it had stored when it was loaded."""
    commands: int = 0
    """Inputs since a turn last closed."""
    stamp: str = ""
    """New with each commit. After a failover, two histories may reach the same version."""

    @property
    def life(self) -> str:
        """Differs between a run and a deleted one that had its id, through the same key."""
        return f"{self.id}:{self.salt[:8]}"

    @property
    def header(self) -> Header:
        return self.state.setup.header

    @property
    def host(self) -> Host:
        host = self.state.snapshot.host
        return host if host and host.run == self.id else Host(run=self.id)

    @property
    def cast(self) -> dict[str, str]:
        return {} if self.host.recast else self.header.cast

    @property
    def is_mirrored(self) -> bool:
        return self.header.mirror or self.host.mirror

    def view(self) -> PatronView:
        return patron_view(self.state, self.id)


@dataclass(frozen=True)
class Change:
    inputs: Sequence[AnyInput] = ()
    traces: Sequence[Trace] = ()
    texts: Sequence[str] = ()
    opening: Opening | None = None
    decisions: Mapping[str, Trace] = field(default_factory=dict)
    """By creature. The pipeline makes them into the input that closes their turn."""
    narration: Sequence[Narration] = ()
    """For the side log, and so never in one change with inputs."""


def merged(changes: Sequence[Change]) -> Change:
    """The results of several jobs as one, in this order."""
    return Change(
        inputs=[entry for change in changes for entry in change.inputs],
        traces=[trace for change in changes for trace in change.traces],
        texts=[text for change in changes for text in change.texts],
        decisions={name: one for change in changes for name, one in change.decisions.items()},
        narration=[entry for change in changes for entry in change.narration],
    )
