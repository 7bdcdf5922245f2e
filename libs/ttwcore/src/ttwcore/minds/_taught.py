"""A model makes the choices that it was taught, and instinct makes the rest."""

from ttwcore.contracts.chat import Profile
from ttwcore.contracts.creature import COUNTER, NONE, SECRET_TOPICS, CreatureView, Decision

_OF_INTRIGUE = frozenset((*SECRET_TOPICS, COUNTER))


def _knows(profile: Profile, choice: str) -> bool:
    if profile.taught is not None:
        return choice in profile.taught
    return profile.prompt != "terse" or choice not in _OF_INTRIGUE


def talks(profile: Profile) -> bool:
    """Whether it can speak of events and answer the Patron. A terse prompt holds neither."""
    return profile.prompt != "terse"


def needs_instinct(view: CreatureView, profile: Profile) -> bool:
    """It does not turn on which secret choices were put, so the label gives none away."""
    open_ones = ("buy", "sell", "social", *(offer.topic for offer in view.open_offers))
    possible = (*open_ones, *(_OF_INTRIGUE if view.insight else ()))
    return not all(_knows(profile, choice) for choice in possible)


def narrowed(view: CreatureView, profile: Profile) -> CreatureView:
    """The view with only the choices that this model makes."""
    if not needs_instinct(view, profile):
        return view
    offers = tuple(
        offer
        if _knows(profile, COUNTER)
        else offer.model_copy(update={"answers": tuple(a for a in offer.answers if a != COUNTER)})
        for offer in view.offers
        if _knows(profile, offer.topic)
    )
    schemes = any(_knows(profile, topic) for topic in SECRET_TOPICS)
    return view.model_copy(
        update={
            "offers": offers,
            "buys": view.buys * _knows(profile, "buy"),
            "sells": view.sells * _knows(profile, "sell"),
            "socials": view.socials if _knows(profile, "social") else (NONE,),
            "insight": view.insight if schemes else None,
        }
    )


def completed(own: Decision, instincts: Decision, profile: Profile) -> Decision:
    """Where instinct gives an answer that the Patron hears, its line goes with it."""
    answers, say = dict(instincts.answers), own.say
    for topic, answer in instincts.answers.items():
        if topic in own.answers and (answer != COUNTER or _knows(profile, COUNTER)):
            answers[topic] = own.answers[topic]
        elif topic not in SECRET_TOPICS:
            say = instincts.say
    fields = (field for field in ("buy", "sell", "social") if _knows(profile, field))
    kept = {field: getattr(own, field) for field in fields}
    return instincts.model_copy(update=kept | {"answers": answers, "say": say})
