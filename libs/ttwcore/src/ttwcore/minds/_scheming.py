"""Instinct's choices in a story with intrigue: by temper, agenda, and each one's track record.

Each function gives the answers that tempt it, in order, with the odds in percent that it gives in.
"""

from ttwcore.contracts.creature import COUNTER, CreatureView, Offer
from ttwcore.contracts.names import PATRON
from ttwcore.minds import _judging
from ttwcore.minds._judging import agenda, insight

Inclined = dict[str, int]
SURELY = 100
WRONGED = -20
POOR = 80
CHEATS = {"swindler": 90, "broke": 70, "runner": 70, "partner": 0, "guardian": 0}
"""By agenda. Any other creature cheats as its temper has it."""
BORROWERS = ("broke", "runner")
_PARTNERS = {"partner": 75, "swindler": 65, "broke": 25, "runner": 25}


def inclined(view: CreatureView, offer: Offer) -> Inclined | None:
    """None for an offer that it answers as it would in any story."""
    if view.insight is None or offer.topic not in _BY_TOPIC:
        return None
    return _BY_TOPIC[offer.topic](view, offer)


def _target(view: CreatureView, kind: str) -> str | None:
    aim = insight(view).aim
    return aim.about if aim and aim.agenda == kind else None


def _crookedness(view: CreatureView, victim: str) -> int:
    if victim == _target(view, "vendetta"):
        return SURELY
    grudge = view.traits.spite * (view.feelings[victim] <= WRONGED)
    usual = max(0, view.traits.greed - view.traits.loyalty) // 4 + grudge
    return CHEATS.get(agenda(view) or "", usual)


def _loan(view: CreatureView, offer: Offer) -> Inclined:
    if agenda(view) in BORROWERS:
        return {"accept": SURELY, COUNTER: SURELY}
    if _judging.fears_a_fall(view):
        return {}
    gain = _judging.loan_gain(view, offer.interest, offer.term)
    sulks = view.traits.spite * (view.feelings[PATRON] <= WRONGED)
    keen = 45 + 4 * gain - view.traits.greed // 4 - sulks if gain > 0 else 0
    is_worth_asking = _judging.loan_gain(view, offer.haggle, offer.term) > 0
    return {"accept": min(keen, 90), COUNTER: (SURELY - sulks) * is_worth_asking}


def _tip(view: CreatureView, offer: Offer) -> Inclined:
    odds = _judging.belief(view, offer.good, offer.rising, PATRON)
    return {"believe": 3 * odds - 125}


def _bribe(view: CreatureView, offer: Offer) -> Inclined:
    traits, feeling = view.traits, view.feelings[PATRON]
    pockets = traits.greed // 2 - traits.loyalty // 4 - feeling // 2
    return {"pocket": pockets, "accept": 100 - traits.greed // 3, COUNTER: 90}


def _pact(view: CreatureView, offer: Offer) -> Inclined:
    other = offer.partner or PATRON
    if other == _target(view, "vendetta"):
        return {}
    odds = _judging.reliability(view, other) + view.feelings[PATRON] // 3
    return {"accept": SURELY if other == _target(view, "guardian") else odds}


def _heron(view: CreatureView, offer: Offer) -> Inclined:
    traits, feeling = view.traits, view.feelings[PATRON]
    if agenda(view) == "informant":
        return {"testify": SURELY}
    if agenda(view) == "partner":
        return {"lie": SURELY}
    testifies = 45 + traits.chatter // 3 - feeling * 3 // 2
    return {"lie": traits.loyalty // 2 + feeling // 2, "testify": testifies}


def _stake(view: CreatureView, offer: Offer) -> Inclined:
    return {_judging.stake(view, offer): SURELY}


def _neighbour(view: CreatureView, offer: Offer) -> Inclined:
    other = offer.partner or PATRON
    if offer.kind == "blackmail":
        return {"accept": SURELY * (agenda(view) in (*BORROWERS, "swindler", "informant"))}
    if offer.kind == "tip":
        knows = any(one.odds == SURELY for one in insight(view).claims)
        return {"accept": 0 if knows else 3 * _judging.credence(view, other) - 110}
    if other == _target(view, "vendetta") or view.pebbles < offer.amount + POOR:
        return {}
    odds = 3 * _judging.reliability(view, other) - 150
    return {"accept": SURELY if other == _target(view, "guardian") else odds}


def _takings(view: CreatureView, offer: Offer) -> Inclined:
    return {"cheat": _crookedness(view, offer.partner or PATRON), "share": SURELY}


def _approach(view: CreatureView, offer: Offer) -> Inclined:
    traits, wants = view.traits, agenda(view)
    pleads = 40 if view.pebbles < POOR else 14
    is_a_good_time = _judging.loan_gain(view, 20, 4) > 0 and not _judging.fears_a_fall(view)
    odds: Inclined = {}
    for word in ("tip", "blackmail", "lie", "expose", "partner", "plead"):
        for choice in (one for one in offer.answers if one.startswith(f"{word}:")):
            other = choice.partition(":")[2]
            feeling = view.feelings[other]
            odds[choice] = {
                "tip": 90 if feeling > WRONGED else 30,
                "blackmail": (traits.spite + traits.greed) // 4 - feeling,
                "lie": 0 if wants in BORROWERS else _crookedness(view, other),
                "expose": (traits.chatter + traits.greed) // 3,
                "plead": 60 if wants in BORROWERS else pleads * is_a_good_time,
                "partner": _PARTNERS.get(wants or "", 35 + traits.greed // 5),
            }[word] // (2 if other != PATRON and word in ("plead", "partner") else 1)
    return odds


def _errand(view: CreatureView, offer: Offer) -> Inclined:
    """An innocent runs one when it pays, or suits what it feels."""
    aim, odds = insight(view).aim, {"flee": 75}
    for choice in offer.answers[:-1]:
        errand, _, about = choice.partition(":")
        feeling = view.feelings.get(about or PATRON, 0)
        usual = {
            "undercut": view.traits.spite // 2 - feeling,
            "shelter": view.traits.loyalty // 3 + feeling // 2,
            "gift": view.traits.loyalty // 3 + feeling // 2,
            "stockpile": view.traits.greed // 3,
            "pawn": 80 if view.pebbles < POOR else 40,
        }.get(errand, 55)
        is_its_own = aim and (errand, about or None) == (aim.errand, aim.about)
        odds.setdefault(choice, 90 if is_its_own else usual)
    return odds


_BY_TOPIC = {
    "loan": _loan,
    "tip": _tip,
    "bribe": _bribe,
    "pact": _pact,
    "heron": _heron,
    "stake": _stake,
    "neighbour": _neighbour,
    "takings": _takings,
    "approach": _approach,
    "errand": _errand,
}


def socially(view: CreatureView) -> Inclined:
    """Where its agenda changes the odds of a social act."""
    if view.insight is None:
        return {}
    is_courted = view.suitor and f"court:{view.suitor}" in view.socials
    odds = {"court": 75 if is_courted else 14 + view.traits.greed // 5}
    if agenda(view) in ("swindler", "runner"):
        odds["abscond"] = 30
    if view.ally and view.ally in (_target(view, "vendetta"), _target(view, "guardian")):
        odds["betray"] = 60 * (agenda(view) == "vendetta")
    if agenda(view) == "partner":
        odds |= {"abscond": 0, "report": 0, "slander": 0}
    return odds
