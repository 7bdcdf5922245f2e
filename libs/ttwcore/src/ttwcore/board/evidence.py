"""Whatever a creature has read, it can tell the Heron."""

from dataclasses import dataclass

from ttwcore.board.table import BoardTable


@dataclass(frozen=True)
class Incriminating:
    """A sealed passage on a unit's trail."""

    passage: str
    text: str
    heat: int
    weight: int


def incriminating(table: BoardTable, unit: str) -> list[Incriminating]:
    known = table.state.units[unit].secrets if unit in table.state.units else ()
    found = []
    for key in sorted(known):
        secret = table.graph.nodes[key.partition("#")[0]].secrets[key]
        found.append(Incriminating(key, secret.text, secret.heat, secret.weight))
    return found


def expose(table: BoardTable, passage: str) -> None:
    """Testimony has cited this passage, so the public may read it."""
    table.state.exposed = sorted({*table.state.exposed, passage})
