"""What a creature's mind and voice are given when the Patron speaks, and what they give back."""

from pydantic import Field

from ttwcore.contracts.base import Contract
from ttwcore.contracts.chat import Trace
from ttwcore.contracts.creature import Aim, Traits, Voice
from ttwcore.contracts.happening import Lately
from ttwcore.contracts.jobs import Job
from ttwcore.contracts.talk import REPLY_LIMIT, Speech, TalkResponse

AUTHORED = "authored"
BY_THE_RULES = "rules"
"""Who chose a response that was the only legal one."""


class TalkOption(Contract):
    """A response that the rules allow."""

    means: str = Field(description="What it would do, for the mind that chooses.")
    gist: str = Field(description="What the voice is told: how the creature takes it, or its news.")
    informs: bool = Field(default=False, description="The gist is news, and must be kept whole.")
    assents: bool | None = Field(default=None, description="Whether the reply is a yes or a no.")
    costly: bool = Field(default=False, description="It would give away something harmful.")


class Speaker(Contract):
    """All that the voice knows of a creature. None of it is secret from the Patron."""

    name: str
    title: str
    temper: str
    makes: str
    feeling: int
    turn: int
    seed: int
    lately: Lately
    subjects: dict[str, str] = Field(description="Every creature and good, with its title.")
    voice: Voice


class TalkView(Contract):
    """The mind sees the act and never the text, so no wording can sway its choice."""

    speaker: Speaker
    traits: Traits
    memories: tuple[str, ...]
    aim: Aim | None
    seed: int = Field(description="The same for one act all chapter, so asking again is no use.")
    speech: Speech
    put: str = Field(description="The act, in a sentence.")
    options: dict[TalkResponse, TalkOption]


class Rejoinder(Contract):
    """A creature's response and its words, labelled with who really made each."""

    response: TalkResponse
    reply: str = Field(max_length=REPLY_LIMIT)
    chosen_by: str
    spoken_by: str


class TalkJob(Job):
    view: TalkView
    text: str
    chooses: bool = Field(default=True, description="False: the engine only lends its voice.")


class TalkReply(Contract):
    rejoinder: Rejoinder
    traces: tuple[Trace, ...]
