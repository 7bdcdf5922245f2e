"""The arena for policies that are Python functions."""

from collections.abc import Mapping

from ttwcore.contracts.base import BadInput
from ttwcore.contracts.chat import INSTINCT
from ttwlab._arena.report import ArenaReport, report_on
from ttwlab._arena.terms import FIRST_SEED, STORIES, ArenaEntrant, ArenaStory, ArenaTerms
from ttwlab._play.game import ScenarioSource, scenario_at
from ttwlab._play.replies import Policy


def story_of(
    terms: ArenaTerms, seed: int, name: str, policy: str | Policy, timeout_s: float | None = None
) -> ArenaStory:
    result = terms.game(seed, name, timeout_s=timeout_s).play(policy)
    return ArenaStory(entrant=name, **dict(result))


def rank(
    policies: Mapping[str, str | Policy],
    seat: str = "creature",
    stories: int = STORIES,
    *,
    scenario: ScenarioSource | None = None,
    first_seed: int = FIRST_SEED,
    turns: int | None = None,
    timeout_s: float | None = 120,
) -> ArenaReport:
    """Plays each policy, and instinct, in the same seats on the same seeds. Print the report."""
    if policies.get(INSTINCT, INSTINCT) != INSTINCT:
        raise BadInput(f"policies: {INSTINCT} is the name of the built-in one; choose another")
    terms = ArenaTerms(scenario_at(scenario), seat.lower(), stories, first_seed, turns)
    everyone = {**policies, INSTINCT: INSTINCT}
    entrants = [
        ArenaEntrant(name=name, model=name, kind="baseline" if name == INSTINCT else "engine")
        for name in everyone
    ]
    played = [
        story_of(terms, seed, name, policy, timeout_s)
        for seed in terms.seeds
        for name, policy in everyone.items()
    ]
    return report_on(terms, entrants, played)
