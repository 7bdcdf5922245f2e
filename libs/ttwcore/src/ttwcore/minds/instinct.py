"""The rule-based policy. It sees the same view as a model, and is always labelled as instinct."""

from collections.abc import Mapping, Sequence

from ttwcore.contracts import dice
from ttwcore.contracts.base import plain_line
from ttwcore.contracts.creature import (
    MARKET_SITUATIONS,
    NONE,
    SAY_LIMIT,
    CreatureView,
    Decision,
    Offer,
)
from ttwcore.contracts.names import PATRON
from ttwcore.minds import _lines, _scheming, decision

Voices = Mapping[str, Mapping[str, Sequence[str]]]
"""Authored lines, by creature and then by situation."""
_HUMDRUM = (*MARKET_SITUATIONS, "gossip", "court")


def decide(view: CreatureView, voices: Voices | None = None) -> Decision:
    """It speaks in the voice that its view brings, unless `voices` has another for it."""
    chosen: dict[str, str] = {
        "buy": _buy(view),
        "sell": _sell(view),
        **{offer.topic: _answer(view, offer) for offer in view.offers},
        "social": _social(view),
    }
    chosen |= _scheming.bluff(view, chosen)
    return decision.build(view, chosen, speak(view, chosen, voices or {}))


def _buy(view: CreatureView) -> str:
    """What it has run out of, then what it expects to rise, then what it will soon need."""
    on_offer, hunch = {lot.good for lot in view.buys}, view.hunch
    out_of = [good for good in view.lacks if view.stock[good] == 0]
    wishes = [*out_of, *([hunch.good] if hunch and hunch.rising else []), *view.lacks]
    return next((good for good in wishes if good in on_offer), NONE)


def _sell(view: CreatureView) -> str:
    on_offer, hunch = [lot.good for lot in view.sells], view.hunch
    if hunch and hunch.good in on_offer:
        if not hunch.rising:
            return hunch.good
        if view.pebbles >= 4 * max(view.prices.values()):
            on_offer.remove(hunch.good)
    return view.makes if view.makes in on_offer else next(iter(on_offer), NONE)


def _answer(view: CreatureView, offer: Offer) -> str:
    traits, feeling = view.traits, view.feelings[PATRON]
    inclined = {
        "loan": {"accept": 100 if feeling > -20 else 100 - traits.spite},
        "tip": {"believe": 45 + traits.trust * 2 // 3 + feeling},
        "bribe": {"pocket": traits.greed // 2 - traits.loyalty // 4 - feeling // 2, "accept": 95},
        "pact": {"accept": 75 + view.feelings.get(offer.partner or PATRON, 0) + feeling // 2},
        "corner": {"accept": 65 + traits.greed // 2 + feeling},
        "heron": {
            "lie": traits.loyalty // 2 + feeling // 2,
            "testify": 45 + traits.chatter // 3 - feeling * 3 // 2,
        },
    }.get(offer.topic, {offer.answers[0]: 50 + traits.trust // 2 + feeling})
    if (scheming := _scheming.inclined(view, offer)) is not None:
        inclined = scheming
    for answer, percent in inclined.items():
        if answer in offer.answers and dice.chance(percent, view.seed, offer.topic, answer):
            return answer
    passive = (answer for answer in offer.answers if answer in ("refuse", "doubt", "silent"))
    return next(passive, offer.answers[-1])


def _social(view: CreatureView) -> str:
    traits = view.traits
    open_to = {choice.partition(":")[0]: choice for choice in view.socials}
    inclined = {
        "report": traits.spite,
        "squeeze": traits.spite // 3,
        "slander": (traits.spite + traits.chatter) // 3,
        "abscond": (traits.greed - traits.loyalty) // 5,
        "betray": (traits.greed - traits.loyalty) // 4,
        "court": 60
        if view.suitor and f"court:{view.suitor}" in view.socials
        else traits.greed // 25,
        "gossip": traits.chatter // 2,
        "praise": traits.chatter // 4,
    } | _scheming.socially(view)
    for act, percent in inclined.items():
        if act in open_to and dice.chance(percent, view.seed, act):
            return open_to[act]
    return NONE


def situation(view: CreatureView, chosen: Mapping[str, str]) -> tuple[str, str | None]:
    """The most telling thing that the creature does or feels, and the good that it concerns."""
    for offer in reversed(view.open_offers):
        return f"{offer.topic}_{chosen[offer.topic]}", offer.good
    if (act := chosen["social"].partition(":")[0]) != NONE:
        return act, view.hunch.good if act == "gossip" and view.hunch else view.makes
    if view.hunch:
        return "expects_rise" if view.hunch.rising else "expects_fall", view.hunch.good
    if chosen["buy"] != NONE:
        return "buy", chosen["buy"]
    return ("sell", chosen["sell"]) if chosen["sell"] != NONE else ("idle", None)


def speak(view: CreatureView, chosen: Mapping[str, str], voices: Voices) -> str:
    key, good = situation(view, chosen)
    voice = voices.get(view.name, view.voice)
    usual = _worded(view, chosen, voice.get(key, ()), good)
    if view.lately is None:
        return usual
    return _lines.best(view, chosen, usual, key not in _HUMDRUM, voice)


def _worded(
    view: CreatureView, chosen: Mapping[str, str], lines: Sequence[str], good: str | None
) -> str:
    if not lines:
        return ""
    partner = next((offer.partner for offer in view.open_offers if offer.partner), None)
    other = partner or chosen["social"].partition(":")[2]
    line = lines[dice.draw(len(lines), view.seed, "say")]
    line = line.replace("{good}", good or view.makes).replace("{other}", other.title() or "friend")
    return plain_line(line[0].upper() + line[1:], SAY_LIMIT)
