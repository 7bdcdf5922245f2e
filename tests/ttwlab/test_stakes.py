"""The short forms of bench/minds_matter.py and bench/exploit_search.py."""

from dataclasses import replace
from random import Random

from ttwlab import policies, search, stakes
from ttwlab.estimate import ratio
from ttwlab.patrons import careful
from ttwlab.story import QuickStory, Story

SEEDS = range(1000, 1005)


def test_minds_matter_to_a_creature_and_to_the_patron_and_reading_pays():
    years = [stakes.year(seed, careful) for seed in SEEDS]
    assert sum(one.approaches for one in years) > 8 * len(years) < 4 * sum(y.schemes for y in years)
    assert 0.2 < ratio((y.turned_down for y in years), (y.offers for y in years)).value < 0.5
    own = sum(one.pebbles[stakes.seat_of(seed)] for seed, one in zip(SEEDS, years, strict=True))
    assert own > sum(stakes.purse_in_seat(seed, careful, policies.always_no) for seed in SEEDS)
    worth = sum(one.worth for one in years)
    assert worth > sum(stakes.year(seed, careful, policies.always_first).worth for seed in SEEDS)
    blind = replace(careful, reads=False, caution=1)
    assert worth > sum(stakes.year(seed, blind).worth for seed in SEEDS)


def test_a_search_keeps_those_who_did_best_on_all_the_seeds_that_they_played():
    random = Random(1)
    field = [search.drawn(random) for _ in range(20)]

    def worths(patrons, seeds):
        return [
            [one.boldness - (seed == 1) * 2 * one.pays_from for seed in seeds] for one in patrons
        ]

    bold = sorted(field, key=lambda one: -one.boldness)[:5]
    (best,) = search.survivors(field, [(range(1), 5), (range(1, 2), 1)], worths)
    assert best == max(bold, key=lambda one: one.boldness - one.pays_from)


def test_a_trickster_tries_every_trick_and_a_quick_story_is_the_same_story():
    trickster = search.Trickster(
        shorts_from=115, corners_from=80, dumps=True, lies=True, ceiling=99
    )
    quick, story = (kind.begin(2, 15).play(trickster) for kind in (QuickStory, Story))
    assert (quick.state.digest, quick.events) == (story.state.digest, story.events)
    assert {"short", "corner", "bribe"} <= {event.kind for event in story.told("move")}
