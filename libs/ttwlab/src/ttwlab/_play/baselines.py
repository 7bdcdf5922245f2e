"""The policies that ship, for either seat, against which a model is measured."""

from collections.abc import Callable
from dataclasses import dataclass

from ttwcore.contracts import dice
from ttwcore.contracts.autopilot import PatronPlan, PatronSight
from ttwcore.contracts.base import BadInput
from ttwcore.contracts.chat import INSTINCT
from ttwcore.contracts.creature import CreatureView, Decision
from ttwcore.contracts.names import PATRON
from ttwcore.minds import _patron, _patron_instinct
from ttwcore.minds.decision import build
from ttwlab import _teacher, patrons, policies
from ttwlab._play.look import Look
from ttwlab.story import Decide, by_instinct


@dataclass(frozen=True)
class Baseline:
    """It is trusted not to hang or to change its view. With no `as_patron` a script plays."""

    name: str
    as_creature: Decide
    as_patron: Callable[[PatronSight], object] | None

    def __call__(self, look: Look) -> object:
        if self.as_patron is None and look.seat == PATRON:
            return patrons.careful
        sight = look._sight
        if isinstance(sight, CreatureView):
            return self.as_creature(sight)
        return self.as_patron and self.as_patron(sight)


@dataclass(frozen=True)
class _Teacher(Baseline):
    """It plays only a creature, and reads the scenario's rule book."""

    def __call__(self, look: Look) -> object:
        if isinstance(look._sight, CreatureView) and look._rules:
            return _teacher.decide(look._sight, look._rules)
        raise BadInput(f"{self.name} plays only a creature; choose another policy for the Patron")


def _shopkeeper(view: CreatureView) -> Decision:
    """It buys what it lacks, sells what it makes, and has no other dealings."""
    legal = view.choices()
    chosen = {"buy": next((good for good in view.lacks if good in legal["buy"]), "")}
    return build(view, chosen | {"sell": view.makes * (view.makes in legal["sell"])}, "")


def _first_of_all(sight: PatronSight) -> dict[str, str]:
    return {field: legal[0] for field, legal in _patron.choices(sight).items()}


def _any_of_all(sight: PatronSight, salt: object = "") -> dict[str, str]:
    moment = salt, sight.view.turn, sight.view.prices, sight.view.accounts
    return {
        field: legal[dice.draw(len(legal), moment, field)]
        for field, legal in _patron.choices(sight).items()
    }


def noisy(percent: int, salt: object = "") -> Baseline:
    """Instinct, with so many of its choices made at random: as the Patron, of its turns."""

    def as_creature(view: CreatureView) -> Decision:
        chosen = by_instinct(view).chosen()
        for field, legal in view.choices().items():
            if dice.chance(percent, view.seed, salt, "slips", field):
                chosen[field] = legal[dice.draw(len(legal), view.seed, salt, "slip", field)]
        return build(view, chosen, "")

    def as_patron(sight: PatronSight) -> object:
        slips = dice.chance(percent, salt, sight.view.turn, sight.view.accounts)
        return _any_of_all(sight, salt) if slips else _patron_instinct.decide(sight)

    return Baseline(f"{percent}% random", as_creature, as_patron)


BASELINES = {
    one.name: one
    for one in (
        Baseline(INSTINCT, by_instinct, _patron_instinct.decide),
        Baseline("scripted", _shopkeeper, None),
        Baseline("random", policies.at_random, _any_of_all),
        Baseline("always-yes", policies.always_yes, _first_of_all),
        Baseline("passive", lambda view: build(view, {}, ""), lambda _: PatronPlan()),
    )
}
POLICIES = BASELINES | {_teacher.NAME: _Teacher(_teacher.NAME, by_instinct, None)}
"""The teacher is slower than the baselines, so an arena enters it only when asked."""


def baseline(name: str) -> Baseline:
    if (key := "-".join(name.lower().replace("_", " ").split())) not in POLICIES:
        raise BadInput(f"no policy is called {name!r}; use one of {', '.join(POLICIES)}")
    return POLICIES[key]
