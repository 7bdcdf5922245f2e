"""What anyone who watches a run may know of its scenario."""

from typing import Literal

from pydantic import Field

from ttwcore.contracts.api import LegendEntry
from ttwcore.contracts.base import Contract
from ttwcore.contracts.intrigue import AgendaEntry, Variant

Portrait = Literal["tortoise", "squirrel", "hedgehog", "fox", "owl"]
"""The drawings that the console has."""


class CastMember(Contract):
    title: str
    makes: str
    portrait: Portrait | None = Field(description="Null: the console draws one from the name.")


class ScenarioView(Contract):
    name: str
    hash: str = Field(description="Two runs with the same hash have the same scenario.")
    creatures: dict[str, CastMember]
    goods: tuple[str, ...]
    legends: tuple[LegendEntry, ...] = Field(description="The catalogue, not the deck.")
    legend_every: int
    convictions: int = Field(description="So many end the story.")
    agendas: tuple[AgendaEntry, ...] = Field(default=(), description="All that may be dealt.")
    difficulties: tuple[Variant, ...] = ()
