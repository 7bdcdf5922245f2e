"""What a tuned mind reads: the facts of a creature's day in a few words, and no advice.

Every word costs time on a laptop, so a fact is given only beside a choice that it bears on, and
numbers come as words, which are one token each. A change here needs new adapters.
"""

from collections.abc import Iterator

from ttwcore._speech import kinds
from ttwcore.contracts import dice
from ttwcore.contracts.chat import Message, Question
from ttwcore.contracts.creature import NONE, OMEN, SAY_LIMIT, Aim, CreatureView, Offer
from ttwcore.contracts.happening import Happening, Lately
from ttwcore.contracts.names import PATRON
from ttwcore.minds import decision
from ttwcore.minds._schema import schema_of

FOND, HOSTILE = 20, -40
POOR = 250
CHEAP, DEAR = 88, 112
"""In percent of the usual price."""
_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")
_TENS = ("nil", "ten", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ALWAYS_ALIKE = ("tip", "pact", "corner", "stake", "neighbour", "takings")
"""Where there is a choice at all, these offers have their usual answers, so none is listed."""


def is_restless(seed: int) -> bool:
    """One day in three. It is drawn from the seed, so a whim needs no dice in the model."""
    return dice.draw(3, seed, "restless") == 0


def liking(feeling: int) -> int:
    """1 for a friend, -1 for one who has wronged it, and otherwise 0."""
    return (feeling >= FOND) - (feeling <= -FOND)


def topic(lately: Lately | None, turn: int) -> Happening | None:
    """The most telling thing that has happened, and if possible since it last spoke."""
    happenings = lately.happenings if lately else ()
    return min(happenings, key=lambda one: one.turn < turn - 1, default=None)


def mood(feeling: int, seed: int, aim: Aim | None) -> str:
    feels = "hostile" if feeling <= HOSTILE else ("hurt", "wary", "friendly")[liking(feeling) + 1]
    words = [feels, "restless" * is_restless(seed)]
    if aim:
        words += ["aim", aim.agenda, aim.about or "", "done" * (aim.progress >= aim.goal)]
    return _joined(*words)


def messages(name: str, *lines: str) -> tuple[Message, ...]:
    """The system text is the creature's name, which stands for its temper and its voice."""
    return Message(role="system", content=name.title()), Message(
        role="user", content=_joined(*lines)
    )


def news(happening: Happening | None, speaker: str) -> str:
    return f"news: {kinds.sentence(happening, speaker)}" if happening else ""


def question(view: CreatureView, max_tokens: int) -> Question:
    aim = view.insight.aim if view.insight else None
    lines = [
        _joined(mood(view.feelings[PATRON], view.seed, aim), *_circumstances(view)),
        _larder(view),
        *(_put(view, offer) for offer in view.offers if not _is_moot(offer)),
        _joined("social?", *_options(view, view.socials)) * (len(view.socials) > 1),
        "" if view.open_offers else news(topic(view.lately, view.turn), view.name),
    ]
    choices = (
        f"{field} ({'|'.join(value.replace(':', ' ') for value in values)})"
        for field, values in decision.asked(view).items()
    )
    return Question(
        messages=messages(view.name, *lines),
        reply_schema=schema_of(
            do={"type": "string", "pattern": f"^{' '.join(choices)}$"},
            say={"type": "string", "maxLength": SAY_LIMIT},
        ),
        max_tokens=max_tokens,
        seed=view.seed,
    )


def _joined(*words: str) -> str:
    return " ".join(filter(None, words))


def _count(number: int, most: int = len(_COUNTS)) -> str:
    return _COUNTS[max(0, number)] if number < most else "many"


def _is_moot(offer: Offer) -> bool:
    """An open offer with one answer is still something to speak of."""
    return offer.is_secret and len(offer.answers) == 1


def _circumstances(view: CreatureView) -> Iterator[str]:
    yield "poor" * (view.pebbles < POOR)
    yield "winter" * view.winter
    answers = (answer for offer in view.offers for answer in (offer.topic, *offer.answers))
    if view.insight and any(one.startswith(("loan", "plead")) for one in answers):
        level = view.prices[view.makes] * 100 // view.insight.usual_price
        yield "goods cheap" if level <= CHEAP else "goods dear" * (level >= DEAR)
        if view.hunch and view.hunch.good == view.makes:
            yield "goods rising" if view.hunch.rising else "goods falling"


def _larder(view: CreatureView) -> str:
    """What it holds of each good that it does not make, the cheapest first."""
    goods = sorted(sorted(set(view.prices) - {view.makes}), key=view.prices.__getitem__)
    return _joined("has", *(f"{_count(view.stock[good], 5)} {good}" for good in goods))


def _put(view: CreatureView, offer: Offer) -> str:
    is_usual = offer.topic in _ALWAYS_ALIKE and len(offer.answers) > 1
    answers = () if is_usual else _options(view, offer.answers)
    return _joined(f"{_joined(offer.topic, *_terms(view, offer))}?", *answers)


def _terms(view: CreatureView, offer: Offer) -> Iterator[str]:
    other = offer.partner or PATRON
    match offer.topic:
        case "loan":
            rate = round(offer.interest / max(1, offer.term))
            yield f"{_count(rate)} percent {_count(offer.term)} turns"
            yield "beyond purse" * (offer.amount > view.pebbles)
        case "tip":
            yield f"{offer.good} {'rising' if offer.rising else 'falling'}"
            yield _record(view, PATRON, of_tips=True)
        case "bribe":
            yield offer.buys or ""
        case "corner":
            yield offer.good or ""
        case "stake" if other == OMEN:
            yield f"sign {(*_TENS, 'certain')[offer.odds // 10]}"
        case "stake" if any(one.topic == "tip" for one in view.offers):
            yield "tip"
        case "stake" | "neighbour":
            yield _joined(offer.kind or "", _called(view, other))
            yield _record(view, other, of_tips=offer.kind in (None, "tip"))
        case "pact" | "takings":
            yield _called(view, other)


def _record(view: CreatureView, other: str, *, of_tips: bool) -> str:
    if view.insight is None:
        return ""
    tally = view.insight.records[other]
    words, good = ("true", tally.true) if of_tips else ("kept", tally.kept)
    bad = tally.false + tally.broken
    return _joined(f"{_count(good, 3)} {words}" * bool(good), f"{_count(bad, 3)} false" * bool(bad))


def _called(view: CreatureView, name: str) -> str:
    """A neighbour, with what the creature feels for it. A good or the Patron stands bare."""
    feeling = view.feelings.get(name, 0) * (name != PATRON)
    return _joined(("foe", "", "friend")[liking(feeling) + 1], name)


def _options(view: CreatureView, answers: tuple[str, ...]) -> Iterator[str]:
    """Acts on one party are named together: "plead partner patron"."""
    acts = [answer.partition(":")[::2] for answer in answers if answer != NONE]
    for (act, other), (_, following) in zip(acts, [*acts[1:], ("", "")], strict=False):
        yield act
        if other and other != following:
            yield _called(view, other)
        yield "back" * (act == "court" and other == view.suitor)
