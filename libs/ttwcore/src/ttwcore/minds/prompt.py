"""A creature's view as a prompt. The fixed part comes first, for the server's prefix cache."""

from dataclasses import dataclass

from jinja2 import Template

from ttwcore._speech.kinds import sentence
from ttwcore.contracts.chat import Message, Profile, Question
from ttwcore.contracts.creature import CreatureView
from ttwcore.contracts.names import PATRON
from ttwcore.minds import _brief, _taught, decision

STRONG_FEELING = 20
USUAL_SECRETS, TOKENS_PER_SECRET = 2, 12
"""A reply's cap has room for so many secret choices, and grows by this for each further one."""
# With no system text, some servers add their model's default one and others do not.
TERSE_RULES = "trade"


@dataclass(frozen=True)
class MarketPrompt:
    rules: str
    situation: Template
    terse: Template
    """For a tuned model, which knows the rules and the tempers."""

    def question(self, view: CreatureView, profile: Profile) -> Question:
        view = _taught.narrowed(view, profile)
        if profile.prompt == "brief":
            return _brief.question(view, profile.max_tokens)
        if profile.prompt == "terse":
            rules, text = TERSE_RULES, self.terse.render(view=view)
            schema = decision.terse_schema(view)
        else:
            rules, text = self.rules.replace("{needs}", view.needs), self._in_full(view)
            schema = decision.schema(view)
        secrets = len(view.offers) - len(view.open_offers)
        return Question(
            messages=(
                Message(role="system", content=rules),
                Message(role="user", content=text.strip()),
            ),
            reply_schema=schema,
            max_tokens=profile.max_tokens + TOKENS_PER_SECRET * max(0, secrets - USUAL_SECRETS),
            seed=view.seed,
        )

    def _in_full(self, view: CreatureView) -> str:
        return self.situation.render(
            view=view,
            lately=[sentence(one, view.name) for one in view.lately.happenings]
            if view.lately
            else [],
            asked=decision.asked(view),
            patron=view.feelings[PATRON],
            strong={
                other: feeling
                for other, feeling in view.feelings.items()
                if other != PATRON and abs(feeling) >= STRONG_FEELING
            },
        )
