"""Reaches the intrigue's rules and state on a table that is known to have them."""

from ttwcore.contracts.names import PATRON
from ttwcore.wood._intrigue import rules, state
from ttwcore.wood.table import Table


def numbers(table: Table) -> rules.IntrigueRules:
    assert table.rules.intrigue
    return table.rules.intrigue


def known(table: Table) -> state.Intrigue:
    assert table.world.intrigue
    return table.world.intrigue


def hidden(table: Table) -> state.Secrets:
    assert table.world.secrets
    return table.world.secrets


def holds(table: Table, creature: str, agenda: str) -> bool:
    """Whether it is at work on this agenda. False in a story with no intrigue."""
    if table.world.secrets is None or table.world.turn < numbers(table).errands.from_turn:
        return False
    return table.world.secrets.plots[creature].agenda == agenda


def advance(table: Table, creature: str, agenda: str, by: int = 1) -> None:
    """Counts toward its goal, if this is its agenda."""
    if holds(table, creature, agenda):
        hidden(table).plots[creature].progress += by


def count(tally: dict[str, int], what: str, by: int = 1) -> None:
    tally[what] = tally.get(what, 0) + by


def dealt(table: Table, creature: str, what: str, by: int = 1) -> None:
    """Notes, for the ending, something that it did to the Patron."""
    if table.world.intrigue and by:
        count(table.world.intrigue.files[creature].dealings, what, by)


def named(name: str) -> str:
    return "the Patron" if name == PATRON else name.title()


def way(rising: bool) -> str:
    return "rise" if rising else "fall"
