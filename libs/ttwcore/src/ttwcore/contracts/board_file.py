"""A board file, as a person writes it."""

from operator import not_
from typing import Annotated, Any, Literal

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    field_validator,
    model_validator,
)

from ttwcore.contracts.base import Contract
from ttwcore.contracts.board import Id, Method, Option, Phase, Reward
from ttwcore.contracts.names import folded

MAX_NODES = 1000
MAX_ARTIFACTS = 50
MAX_SOURCES = 2000
MAX_SOURCE_BYTES = 10_000_000
MAX_EDGES = 10_000
MAX_SOURCE_LISTINGS = 20_000
MAX_HANDED_DECISIONS = 10_000
MAX_ROUTED_BYTES = 100_000_000
MAX_ROUTED_PASSAGES = 1_000_000
MOST_BUDGET = 2400
"""The most tokens that the curator keeps of an edge that has no `budget`."""
TOO_MANY_EDGES = (
    f"has {{:,}} edges, and the limit is {MAX_EDGES:,}; a node need not list the nodes that its "
    "prerequisites wait for, and a synth node can gather many into one"
)
TOO_MANY_LISTINGS = (
    f"lists sources {{:,}} times, and the limit is {MAX_SOURCE_LISTINGS:,}; "
    "give each research node only the sources that it needs"
)

Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
ShellLine = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]
Coordinate = Annotated[int, Field(ge=-100_000, le=100_000)]


def _listed(value: object) -> object:
    """Lets people write one item where a list is expected."""
    return [value] if isinstance(value, str | dict) else value


def _named(field: str) -> BeforeValidator:
    """Lets people write a bare name where a mapping is expected."""
    return BeforeValidator(lambda value: value if isinstance(value, dict) else {field: value})


Listed = BeforeValidator(_listed)
Aliases = Annotated[tuple[Option, ...], Field(max_length=20), Listed]


class Entry(Contract):
    model_config = ConfigDict(coerce_numbers_to_str=True, serialize_by_alias=True)

    @model_validator(mode="before")
    @classmethod
    def _blank_is_unset(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {key: value for key, value in given.items() if value is not None}


class UnitEntry(Entry):
    name: Id
    title: Line | None = None
    profile: str | None = Field(default=None, max_length=600, description="Opens its prompts.")


class Prerequisite(Entry):
    node: Id
    status: Annotated[Literal["completed", "deepened"], BeforeValidator(folded)] = "completed"


class Edge(Entry):
    origin: Id = Field(alias="from")
    method: Annotated[Method, BeforeValidator(folded)] = Method.CURATED
    allow_full: bool = False
    budget: int | None = Field(default=None, ge=50, le=10_000_000, description="Tokens.")


class Secret(Entry):
    """A sealed passage of the wood. Only a unit that is handed the full research reads it."""

    text: Line
    heat: int = Field(default=0, ge=0, le=100, description="Gained when a creature reads it.")
    weight: int = Field(ge=1, le=100, description="As evidence.")


class NodeEntry(Entry):
    id: Id
    at: tuple[Coordinate, Coordinate]
    phase: Annotated[Phase, BeforeValidator(folded)]
    task: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000)]
    title: Line | None = None
    requires: Annotated[tuple[Annotated[Prerequisite, _named("node")], ...], Listed] = ()
    context: Annotated[tuple[Annotated[Edge, _named("from")], ...], Listed] = ()
    sources: Annotated[tuple[Line, ...], Listed] = ()
    options: tuple[Option, ...] = Field(default=(), max_length=20)
    aliases: dict[Option, Aliases] = Field(default_factory=dict)
    artifact: str | None = None
    artifacts: Annotated[tuple[str, ...], Listed] = Field(default=(), exclude_if=not_)
    check: ShellLine | None = Field(default=None, exclude_if=not_, description="Tests the files.")
    unit: Id | None = Field(default=None, description="Whom `ttw board run` sends there.")

    chapter: int | None = Field(default=None, ge=1)
    cost: int = Field(default=0, ge=0)
    rewards: tuple[Reward, ...] = Field(default=(), description="The seed picks one.")
    sealed: tuple[Secret, ...] = ()

    @property
    def paths(self) -> tuple[str, ...]:
        """The files that it builds."""
        return self.artifacts if self.artifact is None else (self.artifact, *self.artifacts)


class BoardFile(Entry):
    name: Line = "board"
    units: tuple[Annotated[UnitEntry, _named("name")], ...] = Field(default=(), max_length=100)
    nodes: tuple[NodeEntry, ...] = Field(json_schema_extra={"minItems": 1})
    curator_model: bool = Field(default=False, description="Also ask the curator's engine.")

    @field_validator("nodes")
    @classmethod
    def _has_nodes(cls, nodes: tuple[NodeEntry, ...]) -> tuple[NodeEntry, ...]:
        """`min_length` would count only the valid nodes, and so add a false fault to a real one."""
        if not nodes:
            raise ValueError("is empty; add at least 1 node")
        return nodes

    @model_validator(mode="before")
    @classmethod
    def _within_the_limit(cls, given: Any) -> Any:
        nodes = given.get("nodes") if isinstance(given, dict) else None
        if isinstance(nodes, list) and len(nodes) > MAX_NODES:
            raise ValueError(f"has {len(nodes):,} nodes, and the limit is {MAX_NODES:,}; split it")
        return given


def _not_plainly_too_large(given: Any) -> Any:
    """Counts the lists as they were sent, since reading a million entries would take seconds."""
    nodes = given.get("nodes") if isinstance(given, dict) else None
    entries = [one for one in nodes if isinstance(one, dict)] if isinstance(nodes, list) else []

    def length(node: dict[str, Any], field: str) -> int:
        return len(node[field]) if isinstance(node.get(field), list) else 0

    edges = sum(max(length(node, "requires"), length(node, "context")) for node in entries)
    if edges > MAX_EDGES:
        raise ValueError(TOO_MANY_EDGES.format(edges))
    if (listed := sum(length(node, "sources") for node in entries)) > MAX_SOURCE_LISTINGS:
        raise ValueError(TOO_MANY_LISTINGS.format(listed))
    return given


NewBoard = Annotated[BoardFile, BeforeValidator(_not_plainly_too_large)]
"""A board in a request. One in a stored scenario may be older than the limits."""
