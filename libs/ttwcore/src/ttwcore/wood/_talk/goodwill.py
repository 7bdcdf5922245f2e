"""A creature that words have won over adds a little to whatever it earns the Patron."""

from ttwcore.contracts.events.talk import GoodwillEvent
from ttwcore.contracts.names import PATRON
from ttwcore.wood._talk import ties
from ttwcore.wood.society import feelings
from ttwcore.wood.table import Table


def percent(table: Table, name: str) -> int:
    """Nothing while it has a grudge."""
    if feelings.is_wronged(table, name):
        return 0
    rules = ties.numbers(table).goodwill
    return max(0, min(rules.most, ties.tie(table, name).warmth * rules.per_feeling // 100))


def note_profit(table: Table, name: str, profit: int) -> None:
    """Does nothing in a story with no talk, or for a creature that has not been spoken to."""
    if table.world.talk and profit > 0 and name in table.world.talk.ties:
        table.world.talk.ties[name].earned += profit


def pay(table: Table) -> None:
    for name, tie in table.world.talk.ties.items() if table.world.talk else ():
        extra, tie.earned = tie.earned * percent(table, name) // 100, 0
        if name in table.present() and (paid := table.pay(name, PATRON, extra)):
            table.emit(GoodwillEvent, creature=name, amount=paid)
            table.note("goodwill", name)
