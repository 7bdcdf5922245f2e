"""The policy that the tuned minds learn from: it plays each choice out, and takes the best.

It is given a creature's view and the rule book, and never a run, so no secret can sway it.
"""

from ttwcore.contracts.creature import CreatureView, Decision
from ttwcore.minds.decision import build
from ttwcore.wood.rules import Rules
from ttwlab._teacher import larder, prospects, temper
from ttwlab._teacher.daydream import Daydream
from ttwlab.story import by_instinct

NAME = "teacher"


def decide(view: CreatureView, rules: Rules) -> Decision:
    """It has no words. In a story with no intrigue it searches the trades alone."""
    dream = Daydream(view, rules)
    chosen = by_instinct(view).chosen() | larder.trades(dream)
    if view.insight:
        for offer in view.offers:
            if offer.topic in prospects.OF_OFFERS:
                gain = prospects.OF_OFFERS[offer.topic]
                gains = {answer: gain(dream, offer, answer) for answer in offer.answers}
                chosen[offer.topic] = temper.pick(view, offer.topic, gains, offer.partner)
        gains = {act: prospects.of_a_social_act(dream, act) for act in view.socials}
        chosen["social"] = temper.pick(view, "social", gains)
    return build(view, chosen, "")
