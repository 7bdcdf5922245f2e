"""Holds the line of a model's decision against what its creature knows and has chosen."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ttwcore._speech import checker, claims, kinds, marks
from ttwcore._speech.claims import Cast, Fact
from ttwcore.contracts.chat import Question
from ttwcore.contracts.creature import CreatureView, Decision, Offer
from ttwcore.contracts.happening import Happening
from ttwcore.contracts.names import PATRON
from ttwcore.minds.instinct import Voices

_WORTH_A_WORD = 20
"""A happening of this weight is better to speak of than nothing in particular."""
_SOCIAL = {"court": "ally", "betray": "betray", "praise": "praise", "report": "report"}


@dataclass(frozen=True)
class Vetted:
    is_shown: bool
    fault: str | None = None
    """Set if the line was wrong, and not merely dull or stale."""


def vet(
    view: CreatureView,
    decision: Decision,
    question: Question,
    voices: Voices,
    *,
    is_tuned: bool = False,
) -> Vetted:
    """In a story with no talk, a view holds no events, and only an echo can be told.

    No line that a tuned mind learned has to do with its aim, so it may speak freely of itself.
    """
    line = decision.say
    rules, situation = (message.content for message in question.messages)
    if line and checker.echoes(line, f"{rules}\n{situation}", rules):
        return Vetted(False, checker.ECHO)
    if view.lately is None:
        return Vetted(True)
    others = (voice for name, voice in voices.items() if name != view.name)
    if checker.is_recited(
        line, (one for voice in others for some in voice.values() for one in some)
    ):
        return Vetted(False, checker.BORROWED)
    happenings = view.lately.happenings
    cast, news = _cast(view), claims.facts_of(happenings)
    allowed = f"{view.news or ''} {kinds.words_of(happenings, view.name)}"
    rest = _less_its_clues(line, happenings, view.name)
    if fault := checker.fault(rest, cast, [*news, *_of_itself(view, decision)], allowed):
        return Vetted(False, fault)
    # Its prompt holds its aim, which it could give away in any words.
    if not is_tuned and view.insight and view.insight.aim and checker.confesses(line, cast):
        return Vetted(False, checker.UNKNOWABLE)
    has_news = any(kinds.KINDS[one.kind].weight >= _WORTH_A_WORD for one in happenings)
    tells_news = rest != line or checker.names_news(line, cast, news)
    is_dull = has_news and not view.open_offers and not tells_news
    # With nothing in its prompt to speak of, a tuned mind answers an offer that was never made.
    is_dull |= is_tuned and not (happenings or view.open_offers)
    is_stale = marks.times(view.lately.said, line) >= marks.MOST_TIMES
    return Vetted(bool(line) and not (is_dull or is_stale))


def _less_its_clues(line: str, happenings: Iterable[Happening], speaker: str) -> str:
    """A clue is a scenario's free text, which the checker knows only if it is told whole."""
    for clue in (one for one in happenings if one.kind == "clue"):
        told = re.escape(kinds.sentence(clue, speaker).removesuffix("."))
        line = re.sub(rf"(?:^|(?<=[.!?] )){told}(?:[.!]|$)", "", line)
    return line


def _cast(view: CreatureView) -> Cast:
    neighbours = {name: name.title() for name in view.feelings if name != PATRON}
    goods = {good: good for good in view.prices}
    return Cast.of({**neighbours, view.name: view.title, **goods}, view.name)


def _of_itself(view: CreatureView, decision: Decision) -> Iterator[Fact]:
    """What is so of it now, and what it does in this turn."""
    name = view.name
    yield Fact("make", name, good=view.makes)
    yield Fact("has", name, numbers=(str(view.pebbles),))
    yield from (Fact("need", name, good=good) for good in view.lacks)
    yield from (Fact("costs", good=good, numbers=(str(n),)) for good, n in view.prices.items())
    for side, good in (("buy", decision.buy), ("need", decision.buy), ("sell", decision.sell)):
        if good in view.prices:
            yield Fact(side, name, good=good, numbers=(str(view.prices[good]),))
    if view.debt:
        yield Fact("owe", name, numbers=(str(view.debt),))
    if view.hunch:
        yield Fact("rise" if view.hunch.rising else "fall", good=view.hunch.good, foreseen=True)
    # "No pact for me" is then about the one on offer, and no denial of the one that it has.
    refuses_a_pact = decision.answers.get("pact") == "refuse"
    if view.ally and not refuses_a_pact:
        yield from (Fact("ally", name, view.ally), Fact("ally", view.ally, name))
    act, _, other = decision.social.partition(":")
    if act in _SOCIAL and not (refuses_a_pact and act == "court"):
        yield Fact(_SOCIAL[act], name, other or PATRON)
    for offer in view.open_offers:
        yield from _of_an_offer(name, offer, decision.answers[offer.topic])


def _of_an_offer(name: str, offer: Offer, answer: str) -> Iterator[Fact]:
    amount = (str(offer.amount),)
    yield Fact("rate", numbers=(str(offer.interest), str(offer.term), str(offer.haggle)))
    yield Fact("offer", PATRON, name, offer.good, amount)
    yield Fact(
        "accept" if answer in ("accept", "believe") else "refuse", name, PATRON, None, amount
    )
    match offer.topic, answer:
        case "loan", "accept":
            yield from (Fact(one, name, PATRON, None, amount) for one in ("borrow", "owe", "pay"))
            yield Fact("lend", PATRON, name, None, amount)
        case "tip", "believe":
            yield Fact("rise" if offer.rising else "fall", good=offer.good, foreseen=True)
        case "bribe", _:
            yield Fact("bribe", PATRON, name, None, amount)
        case "pact", "accept":
            yield from (Fact("ally", name, offer.partner), Fact("ally", offer.partner, name))
        case "heron", "testify":
            yield Fact("testify", name, PATRON)
