"""Brokering: the Patron brings two creatures into a pact, for a fee."""

from collections.abc import Sequence

from ttwcore.contracts.creature import Offer
from ttwcore.contracts.desk import Desk
from ttwcore.contracts.moves import Broker, Cost
from ttwcore.contracts.names import PATRON
from ttwcore.wood._talk import goodwill
from ttwcore.wood.moves import controls
from ttwcore.wood.moves.rule import MoveRule, Outlook, needs_reputation
from ttwcore.wood.society import feelings, pacts
from ttwcore.wood.table import Table
from ttwcore.wood.world import COMMONS


class BrokerRule(MoveRule[Broker]):
    section, topic = "pact", "pact"

    def cost(self, table: Table, move: Broker) -> Cost:
        return Cost(purse=table.discounted(table.rules.pact.cost))

    def obstacle(self, table: Table, move: Broker, turn: int) -> str | None:
        if table.patron.reputation < table.rules.pact.min_reputation:
            return needs_reputation(table, "brokering", table.rules.pact.min_reputation)
        if taken := [name for name in move.targets if pacts.ally(table, name)]:
            return f"targets: {taken[0]} already has an ally; choose another"
        return None

    def outlook(self, table: Table, move: Broker) -> Outlook:
        rules = table.rules.pact
        effect = f"If both agree you get {2 * rules.fee} pebbles and {rules.reputation} reputation."
        for name in move.targets:
            if not would_join(table, name, pacts.partner(move.targets, name)):
                return effect, f"{name.title()} will refuse, out of a grudge or an empty purse."
        return effect, "Allies share what they know of you, and one may betray the other."

    def play(self, table: Table, move: Broker, cost: Cost) -> None:
        table.pay(PATRON, COMMONS, cost.purse)

    def offer(self, table: Table, move: Broker, creature: str) -> Offer:
        other = pacts.partner(move.targets, creature)
        answers = ("accept", "refuse") if would_join(table, creature, other) else ("refuse",)
        return Offer(topic="pact", answers=answers, partner=other, amount=table.rules.pact.fee)

    def settle(self, table: Table, move: Broker, answers: Sequence[str]) -> None:
        if "refuse" in answers:
            return
        for member in move.targets:
            goodwill.note_profit(table, member, table.pay(member, PATRON, table.rules.pact.fee))
            feelings.feel(table, member, "brokered")
        table.repute(table.rules.pact.reputation)
        pacts.form(table, move.targets, brokered=True)

    def desk(self, table: Table, free: int) -> Desk:
        first, second, *_ = controls.by_liking(table, lambda name: not pacts.ally(table, name))
        return Desk(
            pitch="Ally two rivals, for a fee and a good name.",
            draft=Broker(targets=(first, second)),
            controls=(
                controls.creature(table, "targets", "Ally", place=0),
                controls.creature(table, "targets", "With", place=1),
            ),
        )


def would_join(table: Table, creature: str, other: str) -> bool:
    grudge = feelings.is_wronged(table, creature, other) or feelings.is_hostile(table, creature)
    return not grudge and table.world.accounts[creature] >= table.rules.pact.fee
