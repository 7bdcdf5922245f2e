"""Whispers. Until its legend's turn, a true tip and a false one do exactly the same."""

from ttwcore.contracts import dice
from ttwcore.contracts.creature import Hunch, Offer
from ttwcore.contracts.moves import Whisper
from ttwcore.contracts.names import PATRON
from ttwcore.wood import feelings, heat, legends
from ttwcore.wood.rules import Legend
from ttwcore.wood.table import Table
from ttwcore.wood.world import EXCHANGE, Tip


def could_believe(table: Table, creature: str) -> bool:
    credit = table.patron.reputation + feelings.sentiment(table, creature)
    credit += table.rules.creatures[creature].traits.trust // 2
    return credit >= table.rules.whisper.belief_from and not feelings.is_wronged(table, creature)


def push(table: Table) -> int:
    """How far a believer moves the price. It follows the Patron's name."""
    return table.rules.whisper.push * table.patron.reputation // table.rules.start.reputation


def tip_to(table: Table, creature: str) -> Tip | None:
    return next((tip for tip in table.world.tips if tip.target == creature), None)


def plant(table: Table, move: Whisper, due: int) -> None:
    world = table.world
    if move.truth:
        key = legends.card(table.terms, due)
    else:
        # An unnamed lie is drawn with no regard to the deck, so it tells nothing about it.
        key = move.legend or dice.shuffled(table.rules.legends, table.draw(2**32, "lie"))[0]
    tip = Tip(target=move.target, legend=key, truth=move.truth, planted=world.turn, due=due)
    world.tips.append(tip)
    about = table.rules.legends[key].good
    heat.record(table, "whisper", table.rules.whisper.heat, about=about, witness=move.target)


def offer(table: Table, tip: Tip) -> Offer:
    legend = table.rules.legends[tip.legend]
    return Offer(
        topic="tip",
        answers=("believe", "doubt") if could_believe(table, tip.target) else ("doubt",),
        good=legend.good,
        rising=legend.rising,
        term=tip.due - table.world.turn,
    )


def hear(table: Table, tip: Tip, answer: str) -> None:
    """A believer stakes its purse on the tip at the exchange, and that moves the price now."""
    if answer != "believe":
        return
    legend = table.rules.legends[tip.legend]
    tip.believed = True
    tip.push = push(table) if legend.rising else -push(table)
    table.sway_price(legend.good, tip.push)
    tip.mark = table.world.marks[legend.good]
    tip.stake = min(table.rules.whisper.stake, table.world.accounts[tip.target])
    believer = table.world.creatures[tip.target]
    believer.hunch = Hunch(good=legend.good, rising=legend.rising, due=tip.due)
    believer.hunch_is_card = False


def settle(table: Table, fired: Legend) -> None:
    world = table.world
    due = [tip for tip in world.tips if tip.due <= world.turn]
    world.tips = [tip for tip in world.tips if tip.due > world.turn]
    for tip in due:
        told = table.rules.legends[tip.legend]
        came_true = (told.good, told.rising) == (fired.good, fired.rising)
        (_reward if came_true else _expose)(table, tip, told)
    for creature in world.creatures.values():
        if creature.hunch and creature.hunch.due <= world.turn:
            creature.hunch = None


def _close_stake(table: Table, tip: Tip, told: Legend) -> int:
    change = tip.stake * (table.world.marks[told.good] - tip.mark) // tip.mark
    gain = (change if told.rising else -change) - tip.stake * table.rules.whisper.stake_fee // 100
    return table.pay(EXCHANGE, tip.target, gain) - table.pay(tip.target, EXCHANGE, -gain)


def _reward(table: Table, tip: Tip, told: Legend) -> None:
    rules = table.rules.whisper
    if not tip.believed:
        table.tell("tip_wasted", creature=tip.target, good=told.good)
        return
    gain = _close_stake(table, tip, told)
    share = table.pay(tip.target, PATRON, gain * rules.share // 100)
    table.tell("tip_paid", creature=tip.target, good=told.good, gain=gain, share=share)
    feelings.feel(table, tip.target, "tipped_truly")
    if share:
        heat.record(table, "tip", rules.paid_heat, gain=share, about=told.good, witness=tip.target)


def _expose(table: Table, tip: Tip, told: Legend) -> None:
    rules, gain = table.rules.whisper, 0
    if tip.believed:
        table.sway_price(told.good, -tip.push)
        gain = _close_stake(table, tip, told)
    table.repute(-(rules.exposed_reputation if tip.believed else rules.doubted_reputation))
    table.announce(
        "tip_exposed", creature=tip.target, good=told.good, believed=tip.believed, loss=-gain
    )
    feelings.feel(table, tip.target, "tipped_falsely" if tip.believed else "lied_to")
