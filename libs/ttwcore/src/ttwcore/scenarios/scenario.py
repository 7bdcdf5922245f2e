"""A whole scenario: the rules, the cast's voices and the board, with nothing left to look up."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from pydantic import Field, StringConstraints

from ttwcore.board.compiler import compile_board, with_rewards
from ttwcore.board.graph import Graph
from ttwcore.contracts.api import LegendEntry
from ttwcore.contracts.base import text_ref
from ttwcore.contracts.board_file import BoardFile, UnitEntry
from ttwcore.contracts.intrigue import AgendaEntry, Variant
from ttwcore.contracts.scenario import CastMember, ScenarioView
from ttwcore.wood.rules import Rules


class ScenarioContent(Rules):
    board: BoardFile
    papers: dict[str, Annotated[str, StringConstraints(max_length=100_000)]] = Field(
        default_factory=dict, description="The texts that the board's `sources` name."
    )


@dataclass(frozen=True)
class Scenario:
    """Checked and ready to play. The name is outside the hash, so a renamed copy is the same."""

    name: str
    content: ScenarioContent
    text: str
    """The content as JSON, which is what a run stores. The order of its keys is part of it."""

    @cached_property
    def rules(self) -> Rules:
        return Rules(**{name: getattr(self.content, name) for name in Rules.model_fields})

    @cached_property
    def hash(self) -> str:
        return text_ref(self.text)

    @cached_property
    def compiled_board(self) -> tuple[Graph, dict[str, str]]:
        """The graph before the seed has picked its rewards, and the passages that it names."""
        units = [
            UnitEntry(name=name, title=creature.title, profile=f"Temper: {creature.temper}.")
            for name, creature in self.rules.creatures.items()
        ]
        board, papers = self.content.board, self.content.papers
        named = {name for node in board.nodes for name in node.sources if name.lower() in papers}
        sources = {name: papers[name.lower()] for name in named}
        return compile_board(board, sources, placeholders=units, played=True)

    def board(self, seed: int) -> Graph:
        return with_rewards(self.compiled_board[0], self.content.board, seed)

    @property
    def texts(self) -> dict[str, str]:
        """All that a run of it must store, by hash: the scenario itself, and its passages."""
        return {self.hash: self.text, **self.compiled_board[1]}

    @cached_property
    def view(self) -> ScenarioView:
        rules = self.rules
        return ScenarioView(
            name=self.name,
            hash=self.hash,
            creatures={
                name: CastMember(title=one.title, makes=one.makes, portrait=one.portrait)
                for name, one in rules.creatures.items()
            },
            goods=tuple(rules.goods),
            legends=tuple(
                LegendEntry(key=key, rising=one.rising, **one.model_dump(exclude={"move"}))
                for key, one in rules.legends.items()
            ),
            legend_every=rules.legend_every,
            convictions=rules.heron.convictions,
            agendas=tuple(
                AgendaEntry(
                    key=key, title=one.title, hint=one.hint, clue=_in_general(key, one.clue)
                )
                for key, one in (rules.intrigue.agendas.items() if rules.intrigue else ())
            ),
            difficulties=tuple(
                Variant(key=key, title=one.title, text=one.text)
                for key, one in rules.difficulties.items()
            ),
        )


def _in_general(agenda: str, clue: str) -> str:
    return clue.replace("{about}", "one good" if agenda == "hoarder" else "a neighbour")
