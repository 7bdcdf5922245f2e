"""Heat, and the deeds behind it."""

from ttwcore.contracts.events.court import HeatEvent
from ttwcore.wood.table import Table
from ttwcore.wood.world import Deed

PAPERS = "papers"


def warm(table: Table, change: int, cause: str) -> None:
    heat = max(0, min(100, table.patron.heat + change))
    if heat != table.patron.heat:
        table.emit(HeatEvent, change=heat - table.patron.heat, heat=heat, cause=cause)
        table.patron.heat = heat


def record(
    table: Table,
    kind: str,
    heat: int,
    *,
    gain: int = 0,
    about: str | None = None,
    witness: str | None = None,
    weight: int | None = None,
    quote: int | None = None,
) -> None:
    """A deed raises heat now and is evidence later, of the same weight unless one is given."""
    warm(table, heat, kind)
    deeds = table.world.deeds
    deeds.append(
        Deed(
            turn=table.world.turn,
            kind=kind,
            weight=heat if weight is None else weight,
            gain=gain,
            about=about,
            witness=witness,
            quote=quote,
        )
    )
    if len(deeds) > table.rules.heron.deeds:
        deeds.remove(min(deeds, key=lambda deed: deed.weight))


def witnessed(table: Table, creature: str) -> list[Deed]:
    """What was done to it, or is on its trail."""
    return [deed for deed in table.world.deeds if deed.witness == creature]


def overheard(table: Table, creature: str) -> list[Deed]:
    return [deed for deed in table.world.deeds if creature in deed.heard]


def confide(table: Table, teller: str, listener: str) -> None:
    for deed in witnessed(table, teller):
        if listener not in deed.heard:
            deed.heard.append(listener)


def is_watched(table: Table) -> bool:
    return table.patron.heat >= table.rules.heron.watch_from


def cool(table: Table) -> None:
    """Nothing fades while a case is open, or about to be."""
    heron, world = table.rules.heron, table.world
    if world.case or table.patron.heat >= heron.opens_at:
        return
    # What is on a trail is in writing, and never goes cold.
    world.deeds = [
        deed
        for deed in world.deeds
        if deed.kind == PAPERS or world.turn - deed.turn < heron.cold_after
    ]
    if is_watched(table):
        table.repute(-heron.watched_reputation)
    warm(table, -(heron.watched_cooling if is_watched(table) else heron.cooling), "time")
