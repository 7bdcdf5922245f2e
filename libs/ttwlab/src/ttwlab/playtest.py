"""Plays a scenario on instinct, and says what would spoil it for a player."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import mean

from ttwcore.contracts.events.market import HardshipEvent, MarketEvent
from ttwcore.contracts.events.story import EndingEvent, TurnClosedEvent
from ttwcore.scenarios import Scenario
from ttwlab.patrons import careful
from ttwlab.story import Story

LONGEST_STORY = 60
# The shares of turns, nights or stories past which a player would notice.
QUIET_MARKET, RARE_GOOD, STUCK_PRICE, HARD_LIFE, OFTEN = 0.5, 0.05, 0.2, 0.5, 0.5


@dataclass
class Playtest:
    """What happened over some stories that the careful schemer played."""

    scenario: Scenario
    stories: int = 0
    turns: int = 0
    trading_turns: int = 0
    worths: list[int] = field(default_factory=list)
    endings: Counter[str] = field(default_factory=Counter)
    bought: Counter[str] = field(default_factory=Counter)
    """For each good, the turns on which a creature bought it."""
    stuck: Counter[str] = field(default_factory=Counter)
    """For each good, the turns that its price ended at its floor or ceiling."""
    hard_nights: Counter[str] = field(default_factory=Counter)
    poor_nights: Counter[str] = field(default_factory=Counter)
    """For each creature, the turns that it ended on alms or in exile."""

    def play(self, story: Story) -> None:
        alms_below, view = self.scenario.rules.living.alms_below, story.view()
        while not view.finished:
            story.play_turn(careful)
            view = story.view()
            cards = view.creatures.items()
            self.poor_nights.update(n for n, c in cards if c.pebbles < alms_below or c.exiled_until)
        for event in story.events:
            match event:
                case MarketEvent(trades=trades):
                    self.trading_turns += bool(trades)
                    self.bought.update({trade.good for trade in trades if trade.side == "buy"})
                case TurnClosedEvent(prices=prices):
                    self.stuck.update(good for good in prices if self._at_bound(good, prices[good]))
                case HardshipEvent():
                    self.hard_nights.update({*event.hungry, *event.cold})
                case EndingEvent():
                    self.endings[event.title] += 1
        self.stories, self.turns = self.stories + 1, self.turns + view.turn
        self.worths.append(view.patron.worth if view.patron else 0)

    def _at_bound(self, good: str, price: int) -> bool:
        usual, market = self.scenario.rules.goods[good].price, self.scenario.rules.market
        return not usual * market.floor + 50 < price * 100 < usual * market.ceiling - 50

    def summary(self) -> str:
        return (
            f"In {self.stories} stories on instinct, creatures traded on "
            f"{self.trading_turns / self.turns:.0%} of turns, and a careful schemer ended on "
            f"{mean(self.worths):,.0f} pebbles from {self.scenario.rules.start.purse:,}."
        )

    def warnings(self) -> list[str]:
        return [*self._market(), *self._cast(), *self._story()]

    def _market(self) -> Iterator[str]:
        if self.trading_turns < QUIET_MARKET * self.turns:
            yield "the market is dead: most turns have no trade; check prices and `harvest`"
        for good in self.scenario.rules.goods:
            if self.bought[good] < RARE_GOOD * self.turns:
                yield (
                    f"the market in {good} is dead: hardly anyone buys it; "
                    "check its price against `start.creature_pebbles`, and who makes it"
                )
            if self.stuck[good] > STUCK_PRICE * self.turns:
                yield f"{good} often sits at its price floor or ceiling; soften its legends"

    def _cast(self) -> Iterator[str]:
        for name in self.scenario.rules.creatures:
            if self.poor_nights[name] > OFTEN * self.turns:
                yield (
                    f"{name} is ruined on {self.poor_nights[name] / self.turns:.0%} of turns; "
                    "raise its `harvest`, or the price of what it makes"
                )
            if self.hard_nights[name] > HARD_LIFE * self.turns:
                yield (
                    f"{name} is hungry or cold on {self.hard_nights[name] / self.turns:.0%} of "
                    "nights; it needs two kinds of food and every fuel, at prices that it can pay"
                )

    def _story(self) -> Iterator[str]:
        rules = self.scenario.rules
        if rules.legend_every > rules.story.turns:
            yield "no legend ever fires, because `legend_every` is longer than the story"
        reached = -(-rules.story.turns // rules.story.chapter_turns)
        late = [
            node.id for node in self.scenario.content.board.nodes if (node.chapter or 0) > reached
        ]
        if unreached := [one.name for one in rules.story.chapters[reached:]] + late:
            yield (
                f"the story ends in chapter {reached}, so it never reaches {', '.join(unreached)}; "
                "change `story.turns` or `story.chapter_turns`"
            )
        if self.turns < OFTEN * self.stories * min(rules.story.turns, LONGEST_STORY):
            yield f"stories end early, mostly with: {self.endings.most_common(1)[0][0]}"


def playtest(scenario: Scenario, stories: int) -> Playtest:
    result, turns = Playtest(scenario), min(scenario.rules.story.turns, LONGEST_STORY)
    for seed in range(stories):
        result.play(Story.of(scenario, seed, turns))
    return result
