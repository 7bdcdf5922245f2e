"""A creature's view as a prompt. The fixed part comes first, for the server's prefix cache."""

from dataclasses import dataclass

from jinja2 import Template

from ttwcore.contracts.chat import Message, Profile, Question
from ttwcore.contracts.creature import CreatureView
from ttwcore.contracts.names import PATRON
from ttwcore.minds import decision

STRONG_FEELING = 20


@dataclass(frozen=True)
class MarketPrompt:
    rules: str
    """The system text. A `terse` profile leaves it out."""
    situation: Template

    def question(self, view: CreatureView, profile: Profile) -> Question:
        text = self.situation.render(
            view=view,
            asked=decision.asked(view),
            patron=view.feelings[PATRON],
            strong={
                other: feeling
                for other, feeling in view.feelings.items()
                if other != PATRON and abs(feeling) >= STRONG_FEELING
            },
        )
        rules = [Message(role="system", content=self.rules)] if profile.prompt == "full" else []
        return Question(
            messages=(*rules, Message(role="user", content=text.strip())),
            reply_schema=decision.schema(view),
            max_tokens=profile.max_tokens,
            seed=view.seed,
        )
