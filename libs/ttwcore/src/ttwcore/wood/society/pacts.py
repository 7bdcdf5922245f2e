"""Alliances that the Patron brokers, and cartels that creatures form by themselves."""

from ttwcore.contracts.events.society import (
    AllianceEvent,
    BetrayalEvent,
    CartelEvent,
    PactEndedEvent,
)
from ttwcore.wood._intrigue import agendas
from ttwcore.wood.court import heat
from ttwcore.wood.society import feelings
from ttwcore.wood.table import Table
from ttwcore.wood.world import Pact


def pact_of(table: Table, creature: str) -> Pact | None:
    for pact in table.world.pacts:
        if creature in pact.members:
            return pact
    return None


def ally(table: Table, creature: str) -> str | None:
    pact = pact_of(table, creature)
    return partner(pact.members, creature) if pact else None


def partner(pair: tuple[str, str], creature: str) -> str:
    return pair[1] if pair[0] == creature else pair[0]


def form(table: Table, members: tuple[str, str], *, brokered: bool) -> None:
    until = table.world.turn + table.rules.pact.turns
    table.world.pacts.append(Pact(members=members, brokered=brokered, until=until))
    for member in members:
        feelings.feel(table, member, "allied", partner(members, member))
    agendas.learn_of_each_other(table, members)
    goods = table.makes(members[0]), table.makes(members[1])
    table.emit(AllianceEvent if brokered else CartelEvent, creatures=members, goods=goods)


def betray(table: Table, traitor: str) -> None:
    """The traitor sells into the price that its ally was holding up."""
    pact, rules = pact_of(table, traitor), table.rules.pact
    if pact is None:
        return
    victim = partner(pact.members, traitor)
    table.world.pacts.remove(pact)
    taken = table.pay(victim, traitor, rules.betrayal_takes)
    table.move_price(table.makes(victim), rules.betrayal_move)
    if pact.brokered:
        table.repute(-rules.betrayal_reputation)
    table.emit(BetrayalEvent, creature=traitor, victim=victim, amount=taken)
    feelings.feel(table, victim, "betrayed", traitor)


def hold(table: Table) -> None:
    """Allies keep their prices up, and share what they know."""
    for pact in list(table.world.pacts):
        for member in pact.members:
            good = table.makes(member)
            before = table.world.marks[good]
            table.move_price(good, table.rules.pact.lift)
            if pact.brokered:
                table.own_up(good, before)
            heat.confide(table, member, partner(pact.members, member))
        if table.world.turn >= pact.until:
            table.world.pacts.remove(pact)
            table.emit(PactEndedEvent, creatures=pact.members)
