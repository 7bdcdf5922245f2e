"""Measures whether minds matter: to a creature, to the Patron, and to the course of a story."""

from collections import Counter
from dataclasses import dataclass

from ttwcore.contracts.names import CREATURES
from ttwlab import policies
from ttwlab.schemer import standing
from ttwlab.story import Decide, Patron, QuickStory, by_instinct

TURNED_DOWN = ("refuse", "doubt", "counter")


@dataclass(frozen=True)
class Year:
    """What is kept of one story."""

    worth: int
    pebbles: dict[str, int]
    approaches: int
    cartels: int
    schemes: int
    """Approaches of one creature that another accepted."""
    offers: int
    turned_down: int


def year(seed: int, patron: Patron, decide: Decide = by_instinct) -> Year:
    story = QuickStory.begin(seed).play(patron, decide)
    view, happened = story.view(), Counter(event.type for event in story.events)
    return Year(
        worth=standing(view)[0].worth,
        pebbles={name: card.pebbles for name, card in view.creatures.items()},
        approaches=happened["approach"],
        cartels=happened["cartel"],
        schemes=sum(event.facts["accepted"] for event in story.told("scheme")),
        offers=happened["answer"],
        turned_down=sum(event.facts["answer"] in TURNED_DOWN for event in story.told("answer")),
    )


def seat_of(seed: int) -> str:
    """The seeds take the seats in turn."""
    return CREATURES[seed % len(CREATURES)]


def purse_in_seat(seed: int, patron: Patron, decide: Decide) -> int:
    """What one creature ends on with this mind, while the others play on instinct."""
    seat = seat_of(seed)
    return year(seed, patron, policies.in_seat(seat, decide)).pebbles[seat]
