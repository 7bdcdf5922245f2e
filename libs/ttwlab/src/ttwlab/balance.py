"""Measures whether the game keeps its promises, over many seeds on instinct."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ttwcore.contracts.names import CREATURES
from ttwcore.scenarios import wood_rules
from ttwlab import patrons
from ttwlab.estimate import Estimate, mean, share
from ttwlab.patrons import move
from ttwlab.schemer import Schemer, standing
from ttwlab.story import Patron, QuickStory, Story


@dataclass(frozen=True)
class Result:
    """What is kept of one story."""

    worth: int
    convicted: bool
    cartel: bool
    ending: str
    verdicts: tuple[str, ...]

    @classmethod
    def of(cls, story: Story) -> "Result":
        view = story.view()
        patron, _ = standing(view)
        return cls(
            worth=patron.worth,
            convicted=patron.convictions > 0,
            cartel=any(story.told("cartel")),
            ending=view.ending.key if view.ending else "",
            verdicts=tuple(event.facts["verdict"] for event in story.told("verdict")),
        )


def results(patron: Patron, seeds: Iterable[int]) -> list[Result]:
    return [Result.of(QuickStory.begin(seed).play(patron)) for seed in seeds]


def lead(ahead: list[Result], behind: list[Result]) -> Estimate:
    """In final worth, seed by seed."""
    return mean(a.worth - b.worth for a, b in zip(ahead, behind, strict=True))


def without(kind: str) -> Patron:
    return replace(patrons.careful, moves=patrons.careful.moves - {kind})


def bribe_gain(seeds: Iterable[int]) -> Estimate:
    """A bold schemer's worth after its first verdict, where it bribed, against not bribing."""
    bold = Schemer(ceiling=85)

    def after_the_verdict(seed: int, patron: Patron) -> Story:
        story = QuickStory.begin(seed)
        while not (story.state.finished or any(story.told("verdict"))):
            story.play_turn(patron)
        return story

    gains = []
    for seed in seeds:
        bribing = after_the_verdict(seed, bold)
        if any(event.facts["kind"] == "bribe" for event in bribing.told("move")):
            clean = after_the_verdict(seed, replace(bold, moves=bold.moves - {"bribe"}))
            gains.append(Result.of(bribing).worth - Result.of(clean).worth)
    return mean(gains)


@dataclass(frozen=True)
class TipTrial:
    """One whisper at turn 0, which the creature believed."""

    gain: int
    """The believer's, on its stake."""
    rate_change: int
    """In the most interest that it accepts, in tenths of a percent a turn."""
    bribe_change: int


def tip_trials(seeds: Iterable[int], *, truth: bool) -> Iterator[TipTrial]:
    """A false tip names a legend at random, so now and then it comes true by luck."""
    for seed in seeds:
        name = CREATURES[seed % len(CREATURES)]
        story, untouched = Story.begin(seed), Story.begin(seed)
        story.queue(move("whisper", target=name, truth=truth))
        for _ in range(wood_rules().legend_every):
            story.play_turn()
            untouched.play_turn()
        if not any(event.facts["answer"] == "believe" for event in story.told("answer")):
            continue
        settled = next(story.told("tip_paid", "tip_exposed")).facts
        card, neutral = story.view().creatures[name], untouched.view().creatures[name]
        yield TipTrial(
            gain=settled["gain"] if "gain" in settled else -settled["loss"],
            rate_change=(card.top_rate or 0) - (neutral.top_rate or 0),
            bribe_change=card.bribe_price - neutral.bribe_price,
        )


@dataclass(frozen=True)
class Economy:
    """The wood by itself, with an idle Patron."""

    trading: Estimate
    """Turns on which one creature bought what another sold."""
    moving: Estimate
    """Turns on which some price changed."""
    lowest: float
    highest: float
    """Of the usual price."""
    pinned: int
    """Prices at a bound, over all turns and goods."""
    unaccounted: int
    """Turns after which the pebbles did not add up."""


def economy(seeds: Iterable[int], turns: int = 30) -> Economy:
    rules = wood_rules()
    trading, moving, levels, unaccounted = [], [], [], 0
    for seed in seeds:
        story = QuickStory.begin(seed, turns)
        before = story.view()
        while not story.state.finished:
            story.events.clear()
            story.play_turn()
            view, trades = story.view(), next(story.told("market")).facts["trades"]
            sides = Counter(good for good, _ in {(one["good"], one["side"]) for one in trades})
            trading.append(2 in sides.values())
            moving.append(view.prices != before.prices)
            levels += [price / rules.goods[good].price for good, price in view.prices.items()]
            unaccounted += sum(view.accounts.values()) != sum(before.accounts.values())
            before = view
    floor, ceiling = rules.market.floor / 100, rules.market.ceiling / 100
    pinned = sum(not floor + 0.04 < level < ceiling - 0.04 for level in levels)
    return Economy(share(trading), share(moving), min(levels), max(levels), pinned, unaccounted)
