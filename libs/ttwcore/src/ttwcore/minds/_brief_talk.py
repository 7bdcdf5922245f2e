"""The two questions of talk, as a tuned mind reads them. Neither holds the Patron's words."""

from ttwcore.contracts.chat import Question
from ttwcore.contracts.happening import Happening
from ttwcore.contracts.talk import TalkResponse
from ttwcore.contracts.talk_jobs import TalkView
from ttwcore.minds import _brief, _responding, _talking


def respond(view: TalkView) -> Question:
    is_costly = any(option.costly for option in view.options.values())
    lines = (
        _brief.mood(view.speaker.feeling, view.seed, view.aim),
        f"{view.speech.act}{' costly' * is_costly}? {' '.join(view.options)}",
    )
    return _talking.choosing(_brief.messages(view.speaker.name, *lines), view)


def topic(view: TalkView, text: str) -> Happening | None:
    """Small talk is answered with news, and first with news of what the Patron has named."""
    is_small_talk = view.speech.act == "chat"
    return next(iter(_responding.news_for(view.speaker, text)), None) if is_small_talk else None


def say(view: TalkView, response: TalkResponse, text: str) -> Question:
    """A lie is put as the truth is, so that the voice cannot give it away."""
    speaker, option = view.speaker, view.options[response]
    lead = f"answer {option.gist}" if option.informs else f"{view.speech.act} {response}"
    lines = (lead, _brief.news(topic(view, text), speaker.name))
    return _talking.saying(_brief.messages(speaker.name, *lines), speaker)
