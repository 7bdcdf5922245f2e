"""A wood that a creature makes up from its view, on which the real rules can be played.

What it cannot see is left as at a story's dawn. Luck is switched off, and whoever plays a choice
out weighs each way in which it could fall.
"""

from collections.abc import Callable
from dataclasses import replace

from ttwcore.contracts.creature import CreatureView
from ttwcore.wood import dawn
from ttwcore.wood._intrigue.state import Plot
from ttwcore.wood.rules import Rules
from ttwcore.wood.table import Table, Terms
from ttwcore.wood.world import World

Play = Callable[[Table], object]
ENDLESS = 10_000
NEIGHBOURS_PURSE = 1000
# In percent of the going price. Its own good is worth less, since more of it grows each night.
KEPT_GOODS, OWN_GOOD = 100, 50
DREAD_OF_EXILE = 7
"""In pebbles, for each point by which its greed falls short of 125."""


class Daydream:
    def __init__(self, view: CreatureView, rules: Rules) -> None:
        self.view, self.rules, self.name = view, rules, view.name
        self._terms = Terms(_without_luck(rules, view), seed=0, turns=ENDLESS)
        world = dawn.new_world(self._terms)
        world.turn, world.loans, world.talk, world.chatter = view.turn, [], None, None
        world.marks = {good: view.prices[good] * 100 for good in rules.goods}
        world.accounts |= dict.fromkeys(view.feelings, NEIGHBOURS_PURSE) | {view.name: view.pebbles}
        itself = world.creatures[view.name]
        itself.stock, itself.wellbeing = dict(view.stock), view.wellbeing
        for other, feeling in view.feelings.items():
            itself.bonds[other].sentiment = feeling
        if world.secrets:
            world.secrets.plots = {name: Plot(agenda="") for name in rules.creatures}
            if view.insight and (aim := view.insight.aim):
                plot = Plot(agenda=aim.agenda, about=aim.about, progress=aim.progress)
                world.secrets.plots[view.name] = plot
        self._world = world.model_dump_json()
        self._worth = self._worth_on(Table(self._terms, world))

    def gain(self, play: Play, *, venture_fails: bool = False) -> float:
        """What the creature is the richer by, once `play` has had its way with a fresh table."""
        terms = self._terms
        if venture_fails:
            lend = terms.rules.lend.model_copy(update={"venture_fails": 100})
            terms = replace(terms, rules=terms.rules.model_copy(update={"lend": lend}))
        table = Table(terms, World.model_validate_json(self._world))
        play(table)
        return self._worth_on(table) - self._worth

    def _worth_on(self, table: Table) -> float:
        """Its purse, its goods at today's prices, and its part of its agenda's prize."""
        view, itself = self.view, table.world.creatures[self.name]
        goods = sum(
            held * view.prices[good] * (OWN_GOOD if good == view.makes else KEPT_GOODS) / 100
            for good, held in itself.stock.items()
        )
        dread = DREAD_OF_EXILE * (125 - view.traits.greed) * bool(itself.returns)
        worth = table.world.accounts[self.name] + goods - dread
        if table.world.secrets and view.insight and (aim := view.insight.aim):
            progress = table.world.secrets.plots[self.name].progress
            worth += aim.prize * min(1, progress / aim.goal)
        return worth


def _without_luck(rules: Rules, view: CreatureView) -> Rules:
    """A hard night costs a good's price beside the doctor's fee, as it does in the arena."""
    goods = {name: good.model_copy(update={"rot": 0}) for name, good in rules.goods.items()}
    hardship = sum(good.price for good in goods.values()) // len(goods)
    if view.insight:
        goods[view.makes] = goods[view.makes].model_copy(update={"price": view.insight.usual_price})
    living = {"doctor": rules.living.doctor + hardship, "tithe": 0, "alms": 0}
    changes = {
        "goods": goods,
        "living": rules.living.model_copy(update=living),
        "lend": rules.lend.model_copy(update={"venture_fails": 0}),
    }
    return rules.model_copy(update=changes)
