"""What keeps the creatures apart: whom they believe, what they would stoop to, what they enjoy.

It turns only on facts that a tuned mind is told, so all of it can be learned.
"""

from collections.abc import Mapping

from ttwcore.contracts.creature import NONE, CreatureView, Offer
from ttwcore.contracts.names import PATRON
from ttwcore.contracts.talk import TalkResponse
from ttwcore.contracts.talk_jobs import TalkView
from ttwcore.minds import _judging, _responding
from ttwcore.minds._brief import POOR, is_restless, liking
from ttwcore.minds._scheming import BORROWERS

WRONGS = ("cheat", "pocket", "abscond", "betray", "blackmail", "expose", "undercut")
BY_AGENDA = {"swindler": -90, "broke": -90, "runner": -90, "partner": 100, "guardian": 100}
"""Added to its scruples."""
PASSIVE = (NONE, "refuse", "doubt", "silent", "share", "little")
ZEAL = 40
"""What it gives for a step toward its aim, beside the prize."""
TROUBLE = 8
"""What it takes to get it out of doors on a calm day."""


def belief(view: CreatureView, offer: Offer, source: str) -> float:
    """By the source's record, and the trusting lean further."""
    odds = _judging.belief(_as_told(view), offer.good, offer.rising, source)
    return max(0, min(95, odds + (view.traits.trust - 50) * 2 // 5)) / 100


def reliability(view: CreatureView, other: str) -> float:
    return _judging.reliability(_as_told(view), other) / 100


def haggling(view: CreatureView) -> float:
    """The odds that it gives its own counter-offer. The greedy and the restless are hopeful."""
    return 0.3 + view.traits.greed / 300 + 0.3 * is_restless(view.seed)


def _as_told(view: CreatureView) -> CreatureView:
    feelings = {other: 30 * liking(feeling) for other, feeling in view.feelings.items()}
    return view.model_copy(update={"feelings": feelings})


def _aims_at(view: CreatureView, agenda: str, other: str) -> bool:
    aim = _judging.insight(view).aim
    return aim is not None and (aim.agenda, aim.about) == (agenda, other)


def would_wrong(view: CreatureView, victim: str) -> bool:
    """Its scruples must fall under 100. A calm creature of middling temper has 150."""
    traits, likes = view.traits, liking(view.feelings[victim])
    scruples = 150 + (traits.loyalty - traits.greed) // 2 - 35 * is_restless(view.seed)
    scruples += 30 if likes > 0 else likes * traits.spite * 4 // 5
    return _aims_at(view, "vendetta", victim) or (
        scruples + BY_AGENDA.get(_judging.agenda(view) or "", 0) < 100
    )


def pick(
    view: CreatureView, topic: str, gains: Mapping[str, float], partner: str | None = None
) -> str:
    """The answer that is worth most to it, of those that it would stoop to. Ties are passive."""

    def worth(choice: str) -> tuple[float, bool]:
        act, _, about = choice.partition(":")
        other = next(one for one in (about, partner, PATRON) if one in view.feelings)
        is_a_wrong = act in WRONGS or (topic, act) == ("approach", "lie")
        if is_a_wrong and not would_wrong(view, other):
            return -float("inf"), False
        return gains[choice] + _relish(view, topic, act, about, other), choice in PASSIVE

    return max(gains, key=worth)


def _relish(view: CreatureView, topic: str, act: str, about: str, other: str) -> float:
    """What the act itself is worth to it, in pebbles."""
    traits, restless = view.traits, is_restless(view.seed)
    likes, aim = liking(view.feelings[other]), _judging.insight(view).aim
    agenda = _judging.agenda(view)
    if act in PASSIVE:
        return 0
    if act in ("accept", "court") and _aims_at(view, "vendetta", other):
        return -ZEAL
    # With a thin purse, one debt falling due on a bad day is ruin.
    is_rash = (act == "plead" and agenda not in BORROWERS) or (topic, act) == (
        "neighbour",
        "accept",
    )
    if is_rash and view.pebbles < POOR:
        return -ZEAL
    match topic:
        case "errand" if aim and (act, about or None) == (aim.errand, aim.about):
            return ZEAL if aim.progress < aim.goal else -TROUBLE * (not restless)
        case "errand":
            is_kind = act in ("gift", "shelter") and likes > 0
            whim = traits.loyalty / 5 * is_kind + (traits.greed > 50) * (act == "stockpile") * 4
            return whim if restless else -TROUBLE * (1 + (view.pebbles >= POOR))
        case "approach":
            is_its_trade = (agenda, act) in (("swindler", "lie"), ("partner", "partner"))
            gossips = (TROUBLE + traits.chatter / 3) * (act == "tip")
            # One who means to borrow keeps its record clean.
            risks = ZEAL * (act == "lie" and agenda in BORROWERS)
            trouble = TROUBLE * (not restless) * (1.5 if other == PATRON else 3)
            return ZEAL * is_its_trade + gossips - risks - trouble
        case "heron" if act == "lie":
            return traits.loyalty + 30 * likes + 100 * (agenda == "partner") - 70
        case "heron":
            return traits.chatter + 40 * restless - 100 * likes + 200 * (agenda == "informant") - 40
        case "social":
            return _socially(view, act)
        case "bribe":
            return act == "pocket"
        case "pact":
            return (traits.loyalty + traits.trust) / 2 - 70 + 25 * (likes + restless)
        case "loan" | "corner" | "neighbour" if act == "accept":
            return traits.loyalty / 12 * (1 + likes) + traits.spite / 4 * min(0, likes)
    return 0


def _socially(view: CreatureView, act: str) -> float:
    traits = view.traits
    urge = {
        "report": traits.spite + 40,
        "squeeze": traits.spite,
        "slander": (traits.spite + traits.chatter) / 2,
        "gossip": traits.chatter + 20,
        "praise": traits.chatter,
        "court": traits.greed / 2 + 25,
    }.get(act, 90)
    return (urge - (50 if is_restless(view.seed) else 95)) / 3


def respond(view: TalkView) -> TalkResponse:
    """Words move no pebbles, so there is nothing to search, and its temper answers."""
    speaker = view.speaker.model_copy(update={"feeling": 30 * liking(view.speaker.feeling)})
    enough = 30 if is_restless(view.seed) else 65
    for response, percent in _responding._inclined(
        view.model_copy(update={"speaker": speaker})
    ).items():
        if response in view.options and percent >= enough:
            return response
    return "dodge" if "dodge" in view.options else list(view.options)[-1]
