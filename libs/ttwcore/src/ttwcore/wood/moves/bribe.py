"""Bribes, for silence before the Heron or for a dump of goods."""

from collections.abc import Sequence

from ttwcore.contracts.creature import Offer
from ttwcore.contracts.desk import Control, Desk, Pick
from ttwcore.contracts.events.court import RecantedEvent, TamperingEvent
from ttwcore.contracts.events.moves import DumpEvent
from ttwcore.contracts.moves import Bribe, Cost
from ttwcore.contracts.names import PATRON
from ttwcore.wood._intrigue.parts import dealt, numbers
from ttwcore.wood.court import _weights, heat
from ttwcore.wood.moves import controls
from ttwcore.wood.moves.rule import MoveRule, Outlook
from ttwcore.wood.society import feelings
from ttwcore.wood.table import Table
from ttwcore.wood.world import COMMONS, ESCROW


class BribeRule(MoveRule[Bribe]):
    section, topic, priced_by = "bribe", "bribe", "amount"

    def cost(self, table: Table, move: Bribe) -> Cost:
        rules = table.rules.bribe
        return Cost(purse=move.amount, reputation=rules.reputation, heat=rules.heat)

    def outlook(self, table: Table, move: Bribe) -> Outlook:
        name, rules = move.target.title(), table.rules.bribe
        effect = (
            f"{name} will not testify for {rules.hush_turns} turns, and takes back what it said."
        )
        if relief := _recanting_takes_off(table, move.target):
            effect += f" That takes {relief} off the case."
        if move.buys == "dump":
            effect = (
                f"{name} dumps its {table.makes(move.target)}: the price falls {-rules.dump_move}%."
            )
        asking = asking_price(table, move.target)
        risk = f"Too little: {name} wants {asking}." if move.amount < asking else "It is evidence."
        if not feelings.is_friend(table, move.target):
            risk += " It may be pocketed."
        if table.rules.intrigue and move.buys == "silence":
            risk += " It does not bind the Heron's informant."
        if table.world.case:
            risk += f" The Heron spots tampering {rules.tampering_chance}% of the time."
        return effect, risk

    def play(self, table: Table, move: Bribe, cost: Cost) -> None:
        table.pay(PATRON, ESCROW, cost.purse)
        heat.record(table, "bribe", cost.heat, witness=move.target)

    def offer(self, table: Table, move: Bribe, creature: str) -> Offer:
        enough = move.amount >= asking_price(table, move.target, answering=True)
        answers = ["accept"] if enough else []
        if not feelings.is_friend(table, move.target):
            answers.append("pocket")
        return Offer(
            topic="bribe", answers=(*answers, "refuse"), amount=move.amount, buys=move.buys
        )

    def haggle(self, table: Table, move: Bribe) -> int | None:
        asking = max(move.amount, asking_price(table, move.target, answering=True))
        return asking * numbers(table).counter.bribe // 100

    def countered(self, table: Table, move: Bribe, haggle: int) -> Bribe:
        return move.model_copy(update={"amount": haggle})

    def settle(self, table: Table, move: Bribe, answers: Sequence[str]) -> None:
        (answer,) = answers
        rules, name, case = table.rules.bribe, move.target, table.world.case
        table.pay(ESCROW, PATRON if answer == "refuse" else name, move.amount)
        if case and table.chance(rules.tampering_chance, "tampering", name):
            heat.record(table, "tampering", 0, weight=rules.tampering_weight, witness=name)
            table.emit(TamperingEvent, creature=name)
        if answer == "refuse":
            feelings.feel(table, name, "insulted")
        if answer == "pocket":
            dealt(table, name, "pocketed", move.amount)
        if answer != "accept":
            return
        feelings.feel(table, name, "bribed")
        if move.buys == "dump":
            _dump(table, name)
        else:
            hush(table, name)

    def desk(self, table: Table, free: int) -> Desk:
        creatures, turn = table.world.creatures, table.world.turn
        liked = controls.by_liking(
            table,
            lambda name: bool(heat.witnessed(table, name)) and creatures[name].hushed_until <= turn,
        )
        target = max(liked, key=lambda name: _recanting_takes_off(table, name))
        prices = {name: asking_price(table, name) for name in creatures}
        favours = Pick(value="silence", label="Silence"), Pick(value="dump", label="A dump")
        return Desk(
            pitch="Buy silence in court, or a dump of goods.",
            draft=Bribe(target=target, amount=prices[target]),
            controls=(
                controls.creature(table, sets=lambda name: {"amount": prices[name]}),
                Control(field="buys", label="For", widget="choice", picks=favours),
                controls.number("amount", "Pebbles", 1, max(150, 2 * max(prices.values()))),
            ),
        )


def asking_price(table: Table, creature: str, *, answering: bool = False) -> int:
    """Dearer for an enemy, and for one who knows a lot.

    While it is `answering`, this turn's deeds do not count: a bribe must not raise its own price.
    """
    rules = table.rules.bribe
    knows = sum(
        deed.weight
        for deed in heat.witnessed(table, creature)
        if not (answering and deed.turn == table.world.turn)
    )
    price = rules.price - feelings.sentiment(table, creature) // rules.feeling_per_pebble
    return max(
        1, table.discounted(max(price, rules.price // 2) + knows // rules.evidence_per_pebble)
    )


def is_hushed(table: Table, creature: str) -> bool:
    return table.world.creatures[creature].hushed_until >= table.world.turn


def hush(table: Table, name: str) -> None:
    """It keeps silent for a while, and takes back what it has said in court."""
    case = table.world.case
    table.world.creatures[name].hushed_until = table.world.turn + table.rules.bribe.hush_turns
    if case and case.statements.get(name) == "testify":
        case.statements[name] = "silent"
        table.emit(RecantedEvent, creature=name, case=case.number)


def _recanting_takes_off(table: Table, name: str) -> int:
    case = table.world.case
    if case is None or case.statements.get(name) != "testify" or name not in table.present():
        return 0
    recanted = case.model_copy(update={"statements": case.statements | {name: "silent"}})
    return _weights.total(table, case) - _weights.total(table, recanted)


def _dump(table: Table, name: str) -> None:
    rules, good = table.rules.bribe, table.makes(name)
    qty = table.world.creatures[name].stock[good]
    table.pay(COMMONS, name, table.value(good, qty) * rules.dump_price // 100)
    table.bring(name, good, -qty)
    table.note("bribe", name)
    table.push_price(good, rules.dump_move)
    table.note("price")
    table.emit(DumpEvent, creature=name, good=good)
