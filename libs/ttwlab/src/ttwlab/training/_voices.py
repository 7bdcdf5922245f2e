"""Lines to learn from: a telling of what happened, and how that creature takes it."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from random import Random

from ruamel.yaml import YAML

from ttwcore._speech import kinds
from ttwcore.contracts.creature import CreatureView, Decision
from ttwcore.contracts.happening import Happening
from ttwcore.contracts.talk import TalkResponse
from ttwcore.contracts.talk_jobs import TalkView
from ttwcore.minds import _brief, _brief_talk

OPENS = 0.25
"""The share of lines about news that begin with a word of the speaker's own."""
EXCLAIMS = ("pip",)
# The occasion for whoever did it, for whoever it was done to, and for anyone else.
_OCCASIONS = {
    "rose_mine rose_other rose_other": "rose",
    "fell_mine fell_other fell_other": "fell",
    "won won envy": "won hoard_won",
    "won fell_mine envy": "killing",
    "lost lost pity": "lost called hoard_lost bankrupt exiled",
    "lost wronged pity": "defaulted",
    "hardship hardship pity": "cold hungry",
    "guilty wronged scandal": "fled cheated betrayed false_tip dumped squeezed blackmailed "
    "slandered promise_broken recanted",
    "guilty guilty scandal": "caught tampered",
    "court court court": "convicted acquitted investigated testified reported",
    "deal deal their_deal": "allied lent backed sold_tip",
    "pleased pleased pleased": "returned",
    "deal pleased their_deal": "praised",
    "settled won their_deal": "repaid shared",
    "settled pleased their_deal": "promise_kept",
    "refusing snubbed tiff": "refused parted",
    "seen seen suspicious": "clue",
    "bought bought bought": "bought",
    "sold sold sold": "sold",
}
_BY_KIND = {kind: roles.split() for roles, some in _OCCASIONS.items() for kind in some.split()}
# By a whole situation, by its topic or act, and failing those by its answer.
_BY_ANSWER = {
    "bribe_accept": "shady",
    "insult_yield": "wronged",
    "insult_defy": "wronged",
    "threaten_yield": "scared",
    "accuse_yield": "seen",
    "accuse_defy": "seen",
    "heron": "witness",
    "offer": "listening",
    "accept": "agreeing",
    "refuse": "declining",
    "counter": "haggle",
    "pocket": "shady",
    "believe": "believing",
    "doubt": "doubting",
    "yield": "pleased",
}


@cache
def phrases(name: str) -> Mapping[str, list[str]]:
    """A creature's, or the `tellings` that all share."""
    text = (files("ttwlab.training") / "voices" / f"{name}.yaml").read_bytes()
    lines: Mapping[str, list[str]] = YAML(typ="safe").load(text)
    return lines


def _line(name: str, situation: str, occasion: str, slots: dict[str, str], random: Random) -> str:
    telling = random.choice(phrases("tellings")[situation]).format(**slots)
    reaction = random.choice(phrases(name)[occasion]).format(**slots | {"who": slots.get("name")})
    stop = "?" if telling.startswith(("Sorry for", "Why")) else "!" if name in EXCLAIMS else "."
    return f"{telling[0].upper()}{telling[1:]}{stop} {reaction}"


def of_news(name: str, happening: Happening | None, random: Random) -> str:
    if happening is None:
        return " ".join(random.sample(phrases(name)["idle"], 2))
    who, whom = happening.who, happening.whom
    slots = {key: str(value) for key, value in happening} | {
        "name": str(who).title(),
        "who": "I" if who == name else kinds.called(who),
        "who_o": "me" if who == name else kinds.called(who),
        "whom": "me" if whom == name else kinds.called(whom),
        "whom_s": "I" if whom == name else kinds.called(whom),
    }
    occasion = _BY_KIND[happening.kind][(who, whom, name).index(name)]
    line = _line(name, happening.kind, occasion, slots, random)
    return f"{random.choice(phrases(name)['opening'])} {line}" if random.random() < OPENS else line


def _of_an_answer(name: str, put: str, answer: str, slots: dict[str, str], random: Random) -> str:
    situation = f"{put}_{answer}"
    occasion = next(
        (_BY_ANSWER[key] for key in (situation, put, answer) if key in _BY_ANSWER), "cold"
    )
    return _line(name, situation, occasion, slots, random)


def in_the_market(view: CreatureView, decision: Decision, random: Random) -> str:
    """It answers the Patron if it was asked something, and otherwise speaks of the news."""
    for offer in view.open_offers[-1:]:
        way, other = "rise" if offer.rising else "fall", kinds.called(offer.partner)
        slots = {"good": offer.good or "", "way": way, "other": other}
        return _of_an_answer(view.name, offer.topic, decision.answers[offer.topic], slots, random)
    return of_news(view.name, _brief.topic(view.lately, view.turn), random)


def in_talk(view: TalkView, response: TalkResponse, random: Random) -> str:
    name, option = view.speaker.name, view.options[response]
    if option.informs:
        return f"{random.choice(phrases(name)['confiding'])} {option.gist}"
    if view.speech.act == "chat":
        return of_news(name, _brief_talk.topic(view, ""), random)
    return _of_an_answer(name, view.speech.act, response, {}, random)
