"""Whispers. Until its legend's turn, a true tip and a false one do exactly the same."""

from collections.abc import Sequence

from ttwcore.contracts import dice
from ttwcore.contracts.creature import Claim, Hunch, Offer
from ttwcore.contracts.desk import Control, Desk, Pick
from ttwcore.contracts.events.moves import TipExposedEvent, TipPaidEvent, TipWastedEvent
from ttwcore.contracts.moves import Cost, Whisper
from ttwcore.contracts.names import PATRON
from ttwcore.wood import legends
from ttwcore.wood._intrigue import claims, records
from ttwcore.wood._talk import goodwill
from ttwcore.wood.court import heat
from ttwcore.wood.moves import controls
from ttwcore.wood.moves.rule import MoveRule, Outlook, check_known, needs_reputation
from ttwcore.wood.rules import Legend
from ttwcore.wood.society import feelings
from ttwcore.wood.table import Table
from ttwcore.wood.world import COMMONS, EXCHANGE, Tip


class WhisperRule(MoveRule[Whisper]):
    section, topic = "whisper", "tip"

    def cost(self, table: Table, move: Whisper) -> Cost:
        rules = table.rules.whisper
        return Cost(purse=table.discounted(rules.fee), heat=rules.heat)

    def check_names(self, table: Table, move: Whisper) -> None:
        super().check_names(table, move)
        if move.legend:
            check_known("legend", move.legend, table.rules.legends)

    def obstacle(self, table: Table, move: Whisper, turn: int) -> str | None:
        if table.patron.reputation < table.rules.whisper.min_reputation:
            return needs_reputation(table, "a whisper", table.rules.whisper.min_reputation)
        if legends.next_due(table.terms, turn) is None:
            return "no legend is left to whisper about before the story ends"
        if (tip := tip_to(table, move.target)) and tip.due >= turn:
            return f"target: {move.target} holds your tip until turn {tip.due}; choose another"
        return None

    def outlook(self, table: Table, move: Whisper) -> Outlook:
        name, rules = move.target.title(), table.rules.whisper
        due = legends.next_due(table.terms, table.world.turn + 1)
        doubt = "" if could_believe(table, move.target) else f"{name} will not believe you. "
        if move.truth:
            paid = f"{rules.paid_heat} more heat when it pays"
            if intrigue := table.rules.intrigue:
                paid += f", plus 1 per {intrigue.stakes.share_per_heat} that you get"
            return (
                f"You see turn {due}'s legend now. If {name} believes, "
                f"you get {rules.share}% of its gain.",
                f"{doubt}{paid}. It cannot be cancelled.",
            )
        return (
            f"If {name} believes, the price moves {push(table)}% at once.",
            f"{doubt}Exposed on turn {due}: up to {rules.exposed_reputation} reputation, "
            "and a grudge.",
        )

    def on_queue(self, table: Table, move: Whisper, turn: int) -> None:
        if move.truth and (due := legends.next_due(table.terms, turn)):
            legends.foresee(table, due)

    def why_binding(self, move: Whisper) -> str | None:
        return "a true whisper has shown you its legend" if move.truth else None

    def play(self, table: Table, move: Whisper, cost: Cost) -> None:
        table.pay(PATRON, COMMONS, cost.purse)
        if due := legends.next_due(table.terms, table.world.turn):
            plant(table, move, due)

    def offer(self, table: Table, move: Whisper, creature: str) -> Offer | None:
        tip = tip_to(table, creature)
        return tip_offer(table, tip) if tip else None

    def settle(self, table: Table, move: Whisper, answers: Sequence[str]) -> None:
        if tip := tip_to(table, move.target):
            hear(table, tip, answers[0])

    def desk(self, table: Table, free: int) -> Desk:
        target, *_ = controls.by_liking(
            table, lambda name: could_believe(table, name) and not tip_to(table, name)
        )
        tales = sorted(
            (f"{one.good.capitalize()} will {'rise' if one.rising else 'fall'}: {one.title}", key)
            for key, one in table.rules.legends.items()
        )
        truths = (
            Pick(value=True, label="True", sets={"legend": None}),
            Pick(value=False, label="False"),
        )
        lies = (
            Pick(value=None, label="Any tale will do"),
            *(Pick(value=key, label=tale) for tale, key in tales),
        )
        return Desk(
            pitch="Learn the next legend by telling it, or plant a lie.",
            draft=Whisper(target=target, truth=True),
            controls=(
                controls.creature(table),
                Control(field="truth", label="Tip", widget="choice", picks=truths),
                Control(
                    field="legend",
                    label="The lie",
                    widget="list",
                    picks=lies,
                    when={"truth": False},
                ),
            ),
            shows_temper=True,
        )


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


def tip_offer(table: Table, tip: Tip) -> Offer:
    legend = table.rules.legends[tip.legend]
    return Offer(
        topic="tip",
        answers=("believe", "doubt") if could_believe(table, tip.target) else ("doubt",),
        good=legend.good,
        rising=legend.rising,
        term=tip.due - table.world.turn,
    )


def hear(table: Table, tip: Tip, answer: str) -> None:
    """A believer bets on the tip at the exchange, and that moves the price now."""
    if answer != "believe":
        return
    legend = table.rules.legends[tip.legend]
    tip.believed = True
    tip.push = push(table) if legend.rising else -push(table)
    table.push_price(legend.good, tip.push)
    table.note("price")
    tip.mark = table.world.marks[legend.good]
    if table.rules.intrigue is None:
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
        table.note("tip share" if came_true else "price", tip.target if came_true else told.good)
        if world.intrigue:
            said = Claim(source=PATRON, good=told.good, rising=told.rising, due=tip.due)
            records.note_claim(table, said, tip.target, held=came_true)
    for creature in world.creatures.values():
        if creature.hunch and creature.hunch.due <= world.turn:
            creature.hunch = None


def _close_stake(table: Table, tip: Tip, told: Legend, *, won: bool) -> int:
    if table.rules.intrigue:
        return claims.pay_out(table, tip.target, tip.stake, won=won)
    change = tip.stake * (table.world.marks[told.good] - tip.mark) // tip.mark
    gain = (change if told.rising else -change) - tip.stake * table.rules.whisper.stake_fee // 100
    return table.pay(EXCHANGE, tip.target, gain) - table.pay(tip.target, EXCHANGE, -gain)


def _reward(table: Table, tip: Tip, told: Legend) -> None:
    rules = table.rules.whisper
    if not tip.believed:
        table.emit(TipWastedEvent, creature=tip.target, good=told.good)
        return
    gain = _close_stake(table, tip, told, won=True)
    share = table.pay(tip.target, PATRON, gain * rules.share // 100)
    table.emit(TipPaidEvent, creature=tip.target, good=told.good, gain=gain, share=share)
    feelings.feel(table, tip.target, "tipped_truly")
    goodwill.note_profit(table, tip.target, share)
    if share:
        intrigue = table.rules.intrigue
        warmth = rules.paid_heat + (share // intrigue.stakes.share_per_heat if intrigue else 0)
        heat.record(table, "tip", warmth, gain=share, about=told.good, witness=tip.target)


def _expose(table: Table, tip: Tip, told: Legend) -> None:
    rules, gain = table.rules.whisper, 0
    if tip.believed:
        table.push_price(told.good, -tip.push)
        gain = _close_stake(table, tip, told, won=False)
    table.repute(-(rules.exposed_reputation if tip.believed else rules.doubted_reputation))
    table.emit(
        TipExposedEvent, creature=tip.target, good=told.good, believed=tip.believed, loss=-gain
    )
    feelings.feel(table, tip.target, "tipped_falsely" if tip.believed else "lied_to")
