"""Instinct's response to the Patron's words, and its authored reply."""

import re

from ttwcore._speech import kinds, marks
from ttwcore._speech.claims import Cast
from ttwcore.contracts import dice
from ttwcore.contracts.base import plain_line
from ttwcore.contracts.chat import INSTINCT
from ttwcore.contracts.happening import Happening
from ttwcore.contracts.talk import REPLY_LIMIT, TalkResponse
from ttwcore.contracts.talk_jobs import AUTHORED, Rejoinder, Speaker, TalkOption, TalkView
from ttwcore.minds import _lines
from ttwcore.minds._scheming import WRONGED

_GREETING = re.compile(r"\W*(?:h[ae]llo|hi|hey|greetings|good (?:morning|day|evening))\b", re.I)


def by_instinct(view: TalkView, text: str) -> Rejoinder:
    response = respond(view)
    reply = authored(view, response, text)
    return Rejoinder(response=response, reply=reply, chosen_by=INSTINCT, spoken_by=AUTHORED)


def respond(view: TalkView) -> TalkResponse:
    for response, percent in _inclined(view).items():
        if response in view.options and dice.chance(percent, view.seed, response):
            return response
    return "dodge" if "dodge" in view.options else list(view.options)[-1]


def _inclined(view: TalkView) -> dict[TalkResponse, int]:
    """What tempts it, in order, with the odds in percent that it gives in."""
    traits, feeling = view.traits, view.speaker.feeling
    sulks = traits.spite * (feeling <= WRONGED)
    if view.speech.act != "ask":
        odds = {
            "insult": 100 - traits.spite,
            "threaten": 130 - traits.spite * 5 // 4 + min(0, feeling) // 2,
            "apologise": 110 - traits.spite // 2,
            "promise": 70 + traits.trust // 2 - sulks,
            "accuse": traits.loyalty + feeling,
        }
        return {"yield": odds.get(view.speech.act, 100 - sulks)}
    if view.options["tell"].costly:
        return {"tell": traits.loyalty // 3 + feeling // 2, "lie": 45 + traits.greed // 2}
    slyness = max(0, traits.greed - traits.loyalty) // 3
    return {"lie": slyness + sulks // 2, "tell": 65 + traits.chatter // 3 + feeling}


def authored(view: TalkView, response: TalkResponse, text: str) -> str:
    """A lie opens as the truth does. A line that it has used before goes on to the news."""
    speaker, act, option = view.speaker, view.speech.act, view.options[response]
    situation = "ask_answer" if option.informs else f"{act}_{response}"
    if act in ("offer", "chat"):
        situation = "chat_greeting" if act == "chat" and _GREETING.match(text) else act
    lines = dice.shuffled(speaker.voice.get(situation, ()), speaker.seed)
    said, lines = speaker.lately.said, [one.replace("{good}", speaker.makes) for one in lines]
    opening = min(lines, key=lambda line: marks.times(said, line), default="Hm.")
    opening = opening.replace("{other}", "Patron")
    is_stale = marks.times(said, opening) > 0
    rest = _rest(speaker, option, text) if option.informs or act == "chat" else []
    if is_stale and not rest:
        news = speaker.lately.happenings
        rest = [f"By the way: {kinds.sentence(one, speaker.name)}" for one in news]
    replies = [plain_line(f"{opening} {one}", REPLY_LIMIT) for one in rest] or [opening]
    return min(replies, key=lambda reply: marks.times(said, reply))


def _rest(speaker: Speaker, option: TalkOption, text: str) -> list[str]:
    """What could follow the opening."""
    if option.informs:
        return [option.gist]
    return [
        _lines.with_a_reaction(
            kinds.sentence(one, speaker.name),
            kinds.stance(one, speaker.name),
            speaker.voice,
            speaker.lately.said,
            speaker.seed,
        )
        for one in news_for(speaker, text)
    ]


def news_for(speaker: Speaker, text: str) -> list[Happening]:
    """News of whatever the Patron has named comes first."""
    named = {name for name, _ in Cast.of(speaker.subjects).named(text)} - {speaker.name}
    return sorted(
        speaker.lately.happenings, key=lambda one: not named & {one.who, one.whom, one.good}
    )
