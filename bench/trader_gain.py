"""What tuned creatures gain over idle ones, as a share of what instinct gains.

A creature's fortune is its pebbles less its debt, plus the goods that it holds at the end, plus
the goods that it ate and burned, at the market's prices of the day. Each mind takes all five seats
of the same stories, against a careful schemer on even seeds and an honest lender on odd ones.

Run it as `python -m bench.trader_gain`.
"""

import argparse
import asyncio
import statistics
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from ttwcli.stack.ollama import local_models
from ttwcore.contracts import dice
from ttwcore.contracts.chat import Outcome
from ttwcore.contracts.creature import CreatureView, Decision
from ttwcore.engines.council import load_council
from ttwcore.minds.decision import build
from ttwcore.scenarios import CLASSIC, shipped_scenario, wood_rules
from ttwlab import patrons
from ttwlab.evaluation.inference import ask
from ttwlab.evaluation.scores import Mean
from ttwlab.evaluation.situations import FIRST_UNSEEN_SEED
from ttwlab.evaluation.tables import markdown
from ttwlab.story import Story, by_instinct

Mind = Callable[[Sequence[CreatureView]], list[Decision]]
DRAMA = ("cartel", "betrayal", "slander", "report", "squeeze", "praise", "gossip")


def idle(views: Sequence[CreatureView]) -> list[Decision]:
    return [build(view, {}, "") for view in views]


def by_chance(views: Sequence[CreatureView]) -> list[Decision]:
    return [
        build(view, {k: dice.shuffled(v, view.seed, k)[0] for k, v in view.choices().items()}, "")
        for view in views
    ]


def on_instinct(views: Sequence[CreatureView]) -> list[Decision]:
    return list(map(by_instinct, views))


def by_model(council: str, url: str, views: Sequence[CreatureView]) -> list[Decision]:
    """A reply that fails counts as idling, so that instinct earns nothing for the model."""
    traces = asyncio.run(ask(load_council(council), "trader", url, views))
    return [
        build(view, {}, "") if trace.outcome == Outcome.FALLBACK else Decision(**trace.parsed or {})
        for view, trace in zip(views, traces, strict=True)
    ]


def used_up(view: CreatureView, trades: Sequence[dict]) -> int:
    """The worth of the night's meal and fire, from the stock that the market left."""
    rules, stock = wood_rules(), Counter(view.stock)
    for trade in trades:
        if trade["creature"] == view.name:
            stock[trade["good"]] += trade["qty"] if trade["side"] == "buy" else -trade["qty"]
    larder = [good for good, kind in rules.goods.items() if kind.food and stock[good]]
    meal = sorted(larder, key=lambda good: -rules.goods[good].rot)[: rules.living.meal]
    logs = min(stock["firewood"], rules.living.winter_fire if view.winter else rules.living.fire)
    return sum(view.prices[good] for good in meal) + logs * view.prices["firewood"]


def play(seed: int, mind: Mind, turns: int = 30) -> Counter[str]:
    """The five creatures' fortune together, their hard nights, and the drama."""
    story, tally = Story.of(shipped_scenario(CLASSIC), seed, turns), Counter[str]()
    while not story.state.finished:
        views = story.open_turn(patrons.fair_loans if seed % 2 else patrons.careful)
        story.close_turn(dict(zip(views, mind(list(views.values())), strict=True)))
        *_, market = story.told("market")
        tally["fortune"] += sum(used_up(view, market.facts["trades"]) for view in views.values())
    tally["turns"] = story.state.snapshot.turn
    world, prices = story.state.snapshot.wood, story.view().prices
    tally["fortune"] -= sum(loan.outstanding for loan in world.loans)
    for name, creature in world.creatures.items():
        held = sum(prices[good] * qty for good, qty in creature.stock.items())
        tally["fortune"] += world.accounts[name] + held
    for night in story.told("hardship"):
        tally["hard nights"] += len({*night.facts["hungry"], *night.facts["cold"]})
    tally.update(event.type for event in story.told(*DRAMA))
    return tally


def table(played: dict[str, list[Counter[str]]]) -> str:
    def gains(mind: str) -> list[int]:
        pairs = zip(played[mind], played["idle"], strict=True)
        return [story["fortune"] - idled["fortune"] for story, idled in pairs]

    counted = ("turns", "hard nights", *DRAMA)
    rows = [["", "gain a story", "of instinct's", *counted]]
    for mind, stories in played.items():
        gain = Mean.of(gains(mind))
        share = gain.mean / statistics.fmean(gains("instinct"))
        totals = (str(sum(story[what] for story in stories)) for what in counted)
        rows.append([mind, f"{gain.mean:.0f} ± {gain.margin:.0f}", f"{share:.1%}", *totals])
    return markdown(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stories", type=int, default=10)
    parser.add_argument("--council", default="local", help="with an engine called trader")
    args = parser.parse_args()
    with local_models(args.council) as url:
        minds = {"idle": idle, "chance": by_chance, "instinct": on_instinct}
        minds["tuned"] = partial(by_model, args.council, url)
        played = {name: [] for name in minds}
        for number in range(args.stories):
            for name, mind in minds.items():
                played[name].append(play(FIRST_UNSEEN_SEED + number, mind))
            fortunes = ", ".join(f"{name} {all_[-1]['fortune']}" for name, all_ in played.items())
            print(f"story {number + 1}: {fortunes}", flush=True)
    print(table(played))


if __name__ == "__main__":
    main()
