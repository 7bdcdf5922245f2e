"""Relationships: a sentiment from -100 to 100 and a few notes, for each counterparty."""

from ttwcore.contracts.events.society import RelationshipEvent
from ttwcore.contracts.names import PATRON
from ttwcore.wood.table import Table
from ttwcore.wood.world import Note


def sentiment(table: Table, creature: str, other: str = PATRON) -> int:
    return table.world.creatures[creature].bonds[other].sentiment


def is_friend(table: Table, creature: str, other: str = PATRON) -> bool:
    return sentiment(table, creature, other) >= table.rules.feelings.friend


def is_wronged(table: Table, creature: str, other: str = PATRON) -> bool:
    return sentiment(table, creature, other) <= table.rules.feelings.wronged


def is_hostile(table: Table, creature: str, other: str = PATRON) -> bool:
    return sentiment(table, creature, other) <= table.rules.feelings.hostile


def mood(table: Table, creature: str) -> str:
    if is_wronged(table, creature):
        return "hostile" if is_hostile(table, creature) else "wronged"
    return "friendly" if is_friend(table, creature) else "neutral"


def feel(
    table: Table, creature: str, trigger: str, other: str = PATRON, *, by: int | None = None
) -> None:
    """`by` takes the place of the trigger's own change."""
    rules = table.rules.feelings
    effect = rules.triggers[trigger]
    bond = table.world.creatures[creature].bonds[other]
    # A repeat replaces its older note, so that gossip cannot crowd out a grudge.
    older = [note for note in bond.notes if note.trigger != trigger]
    bond.notes = [*older, Note(turn=table.world.turn, trigger=trigger)][-rules.notes :]
    change = min(effect.at_most - bond.sentiment, effect.change if by is None else by)
    shift(table, creature, trigger, change, other)


def shift(table: Table, creature: str, trigger: str, change: int, other: str = PATRON) -> None:
    """A change of feeling that leaves no note."""
    bond = table.world.creatures[creature].bonds[other]
    change = max(-100, min(100, bond.sentiment + change)) - bond.sentiment
    bond.sentiment += change
    table.emit(
        RelationshipEvent,
        creature=creature,
        toward=other,
        trigger=trigger,
        change=change,
        sentiment=bond.sentiment,
    )


def remembers(table: Table, creature: str, trigger: str) -> bool:
    notes = table.world.creatures[creature].bonds[PATRON].notes
    return any(note.trigger == trigger for note in notes)


def wording(table: Table, note: Note, other: str) -> str:
    who = "the Patron" if other == PATRON else other.title()
    return table.rules.feelings.triggers[note.trigger].note.replace("{other}", who)


def memories(table: Table, creature: str) -> tuple[str, ...]:
    """The few notes that weigh most, the recent before the old."""
    rules = table.rules.feelings
    bonds = table.world.creatures[creature].bonds
    notes = [(note, other) for other, bond in bonds.items() for note in bond.notes]
    notes.sort(key=lambda entry: -abs(rules.triggers[entry[0].trigger].change) - 2 * entry[0].turn)
    return tuple(wording(table, note, other) for note, other in notes[: rules.memories])


def warm_by_trade(table: Table, creature: str, other: str) -> None:
    bond = table.world.creatures[creature].bonds[other]
    if bond.sentiment < table.rules.feelings.trade_warms_to:
        bond.sentiment += 2


def fade(table: Table) -> None:
    """Feelings ease toward indifference, each creature's at its own pace."""
    for name, creature in table.world.creatures.items():
        if table.world.turn % table.rules.creatures[name].forgives_every == 0:
            for bond in creature.bonds.values():
                bond.sentiment -= (bond.sentiment > 0) - (bond.sentiment < 0)
