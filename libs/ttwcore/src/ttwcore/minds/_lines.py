"""A creature's authored words about what has happened: the fact, then how it takes it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ttwcore._speech import kinds, marks
from ttwcore.contracts import dice
from ttwcore.contracts.creature import SAY_LIMIT, CreatureView, Offer
from ttwcore.contracts.happening import Happening

Lines = Mapping[str, Sequence[str]]

# By topic and answer: what it says, and how it feels about that. A no takes its usual line.
_ANSWERS = {
    "loan_accept": ("I will borrow your {amount} at {interest}%.", "glad"),
    "loan_refuse": ("I will not borrow {amount} at {interest}%.", ""),
    "loan_counter": ("I would borrow at {haggle}%, not at {interest}%.", ""),
    "tip_believe": ("I believe your tip that {good} will {way}.", "glad"),
    "tip_doubt": ("I doubt your tip that {good} will {way}.", ""),
    "bribe_accept": ("I will take your bribe of {amount}.", "sheepish"),
    "bribe_pocket": ("I will keep your {amount}, and promise nothing.", ""),
    "bribe_refuse": ("I will not take a bribe of {amount}.", ""),
    "bribe_counter": ("A bribe of {amount} is too little. I want {haggle}.", ""),
    "pact_accept": ("I will make the pact with {other}.", "glad"),
    "pact_refuse": ("I will make no pact with {other}.", ""),
    "corner_accept": ("I will hoard {good} with your {amount}.", "glad"),
    "corner_refuse": ("I will not hoard {good} for your {amount}.", ""),
}


def with_a_reaction(fact: str, stance: str, voice: Lines, said: str, seed: int) -> str:
    """The reaction that has been heard least with this fact. Alone, if none fits the limit."""
    lines = dice.shuffled(voice.get(f"feels_{stance}", ()), seed)
    whole = [line for one in lines if len(line := f"{fact} {one}") <= SAY_LIMIT]
    return min(whole, key=lambda line: marks.times(said, line), default=fact[:SAY_LIMIT])


def news(
    name: str, happenings: Iterable[Happening], voice: Lines, said: str, seed: int
) -> Iterator[str]:
    """A line for each happening that it has not yet spoken of."""
    for one in happenings:
        if not marks.times(said, fact := kinds.sentence(one, name)):
            yield with_a_reaction(fact, kinds.stance(one, name), voice, said, seed)


def _answer(
    view: CreatureView, offer: Offer, answer: str, voice: Lines, said: str, usual: str
) -> str:
    if (words := _ANSWERS.get(f"{offer.topic}_{answer}")) is None:
        return usual
    way, other = "rise" if offer.rising else "fall", kinds.called(offer.partner)
    fact = words[0].format(**dict(offer), way=way, other=other)
    voice = voice if words[1] else {"feels_": [usual] if usual else []}
    return with_a_reaction(fact, words[1], voice, said, view.seed)


def best(
    view: CreatureView, chosen: Mapping[str, str], usual: str, is_stirring: bool, voice: Lines
) -> str:
    """`usual` is its line for the situation, which is worth hearing once if that is stirring."""
    assert view.lately
    said = view.lately.said
    if usual and is_stirring and not marks.times(said, usual):
        return usual
    for offer in view.open_offers[-1:]:
        return _answer(view, offer, chosen[offer.topic], voice, said, usual)
    return next(news(view.name, view.lately.happenings, voice, said, view.seed), usual)
