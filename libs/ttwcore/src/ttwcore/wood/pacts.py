"""Alliances that the Patron brokers, and cartels that creatures form by themselves."""

from ttwcore.contracts.creature import Offer
from ttwcore.contracts.moves import Broker
from ttwcore.contracts.names import PATRON
from ttwcore.wood import feelings, heat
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


def would_join(table: Table, creature: str, other: str) -> bool:
    grudge = feelings.is_wronged(table, creature, other) or feelings.is_hostile(table, creature)
    return not grudge and table.world.accounts[creature] >= table.rules.pact.fee


def offer(table: Table, move: Broker, creature: str) -> Offer:
    other = partner(move.targets, creature)
    answers = ("accept", "refuse") if would_join(table, creature, other) else ("refuse",)
    return Offer(topic="pact", answers=answers, partner=other, amount=table.rules.pact.fee)


def broker(table: Table, move: Broker, answers: list[str]) -> None:
    if "refuse" in answers:
        return
    for member in move.targets:
        table.pay(member, PATRON, table.rules.pact.fee)
        feelings.feel(table, member, "brokered")
    table.repute(table.rules.pact.reputation)
    form(table, move.targets, brokered=True)


def form(table: Table, members: tuple[str, str], *, brokered: bool) -> None:
    until = table.world.turn + table.rules.pact.turns
    table.world.pacts.append(Pact(members=members, brokered=brokered, until=until))
    for member in members:
        feelings.feel(table, member, "allied", partner(members, member))
    table.announce(
        "alliance" if brokered else "cartel",
        creatures=list(members),
        goods=[table.makes(member) for member in members],
    )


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
    table.announce("betrayal", creature=traitor, victim=victim, amount=taken)
    feelings.feel(table, victim, "betrayed", traitor)


def hold(table: Table) -> None:
    """Allies keep their prices up, and share what they know."""
    for pact in list(table.world.pacts):
        for member in pact.members:
            table.move_price(table.makes(member), table.rules.pact.lift)
            heat.confide(table, member, partner(pact.members, member))
        if table.world.turn >= pact.until:
            table.world.pacts.remove(pact)
            table.announce("pact_ended", creatures=list(pact.members))
