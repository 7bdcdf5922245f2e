"""Situations from real play, sorted by the kind of choice that they pose."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import cycle, islice

from ttwcore.contracts import dice
from ttwcore.contracts.creature import CreatureView
from ttwcore.scenarios import CLASSIC, shipped_scenario
from ttwlab import patrons
from ttwlab.schemer import Schemer
from ttwlab.story import Patron, Story, by_instinct

# Training plays the seeds below this one, and evaluation the seeds from it on.
FIRST_UNSEEN_SEED = 1_000_000
STORIES = 12
PLAIN = "plain"
PATRONS: tuple[Patron, ...] = (
    patrons.at_random,
    patrons.reckless,
    patrons.at_random,
    Schemer(),
)


def played(seeds: Iterable[int]) -> Iterator[CreatureView]:
    """Every view of these stories of `wood-classic`, with the creatures on instinct."""
    for seed, patron in zip(seeds, cycle(PATRONS)):
        story = Story.of(shipped_scenario(CLASSIC), seed)
        while not story.state.finished:
            views = story.open_turn(patron)
            yield from views.values()
            story.close_turn({name: by_instinct(view) for name, view in views.items()})


def kinds(view: CreatureView) -> list[str]:
    found = [f"{offer.topic}: {' or '.join(offer.answers)}" for offer in view.offers]
    found += [f"may {choice.partition(':')[0]}" for choice in view.socials[1:]]
    if f"court:{view.suitor}" in view.socials:
        found.append("is courted")
    if hunch := view.hunch:
        for verb, lots in (("buy", view.buys), ("sell", view.sells)):
            if any(lot.good == hunch.good for lot in lots):
                found.append(f"can {verb} what will {'rise' if hunch.rising else 'fall'}")
    if not (view.offers or view.hunch):
        found.append(PLAIN if view.lacks else "lacks nothing")
    return found


def by_kind(views: Iterable[CreatureView]) -> dict[str, list[CreatureView]]:
    groups = defaultdict(list)
    for view in views:
        for kind in kinds(view):
            groups[kind].append(view)
    return dict(sorted(groups.items()))


def unseen(count: int) -> list[CreatureView]:
    """A fixed set that takes from each kind in turn, so that rare choices are well covered."""
    stories = max(STORIES, count // 50)
    views = list(played(range(FIRST_UNSEEN_SEED, FIRST_UNSEEN_SEED + stories)))
    groups = [
        sorted(group, key=lambda view: dice.draw(2**62, kind, view.seed))
        for kind, group in by_kind(views).items()
    ]
    in_turn = (group[at] for at in range(len(views)) for group in groups if at < len(group))
    return list(islice({view.seed: view for view in in_turn}.values(), count))
