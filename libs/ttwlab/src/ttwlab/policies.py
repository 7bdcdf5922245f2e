"""Creatures with no mind, against which instinct or a model is measured."""

from collections.abc import Callable, Sequence

from ttwcore.contracts import dice
from ttwcore.contracts.creature import NONE, CreatureView, Decision, Offer
from ttwcore.minds.decision import build
from ttwlab.story import Decide, by_instinct

_NO = ("refuse", "doubt", "silent", "share", NONE)


def always_first(view: CreatureView) -> Decision:
    return build(view, {field: legal[0] for field, legal in view.choices().items()}, "")


def at_random(view: CreatureView) -> Decision:
    def any_of(field: str, legal: Sequence[str]) -> str:
        return legal[dice.draw(len(legal), view.seed, "at random", field)]

    return build(view, {field: any_of(field, legal) for field, legal in view.choices().items()}, "")


def _answering(answer: Callable[[Offer], str]) -> Decide:
    """It trades and mixes on instinct, so that only its answers are mindless."""

    def decide(view: CreatureView) -> Decision:
        answers = {offer.topic: answer(offer) for offer in view.offers}
        return by_instinct(view).model_copy(update={"answers": answers, "say": ""})

    return decide


always_yes = _answering(lambda offer: offer.answers[0])
always_no = _answering(
    lambda offer: next((a for a in _NO if a in offer.answers), offer.answers[-1])
)

MINDLESS: dict[str, Decide] = {
    "always first": always_first,
    "always yes": always_yes,
    "always no": always_no,
    "random": at_random,
}


def in_seat(name: str, decide: Decide) -> Decide:
    """`decide` for one creature, and instinct for the rest."""
    return lambda view: decide(view) if view.name == name else by_instinct(view)
