"""Bribes, for silence before the Heron or for a dump of goods."""

from ttwcore.contracts.creature import Offer
from ttwcore.contracts.moves import Bribe
from ttwcore.contracts.names import PATRON
from ttwcore.wood import feelings, heat
from ttwcore.wood.table import Table
from ttwcore.wood.world import COMMONS, ESCROW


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


def offer(table: Table, move: Bribe) -> Offer:
    enough = move.amount >= asking_price(table, move.target, answering=True)
    answers = ["accept"] if enough else []
    if not feelings.is_friend(table, move.target):
        answers.append("pocket")
    return Offer(topic="bribe", answers=(*answers, "refuse"), amount=move.amount, buys=move.buys)


def hand_over(table: Table, move: Bribe, answer: str) -> None:
    rules, name, case = table.rules.bribe, move.target, table.world.case
    table.pay(ESCROW, PATRON if answer == "refuse" else name, move.amount)
    if case and table.chance(rules.tampering_chance, "tampering", name):
        heat.record(table, "tampering", 0, weight=rules.tampering_weight, witness=name)
        table.announce("tampering", creature=name)
    if answer == "refuse":
        feelings.feel(table, name, "insulted")
    if answer != "accept":
        return
    feelings.feel(table, name, "bribed")
    if move.buys == "dump":
        _dump(table, name)
        return
    table.world.creatures[name].hushed_until = table.world.turn + rules.hush_turns
    if case and case.statements.get(name) == "testify":
        case.statements[name] = "silent"
        table.announce("recanted", creature=name, case=case.number)


def _dump(table: Table, name: str) -> None:
    rules, good = table.rules.bribe, table.makes(name)
    qty = table.world.creatures[name].stock[good]
    table.pay(COMMONS, name, table.value(good, qty) * rules.dump_price // 100)
    table.bring(name, good, -qty)
    table.sway_price(good, rules.dump_move)
    table.announce("dump", creature=name, good=good)
