"""Where lessons come from: instinct, or the decisions in exported runs."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from ttwcore.contracts.base import BadInput
from ttwcore.contracts.chat import Outcome
from ttwcore.contracts.creature import CreatureView, Decision
from ttwcore.contracts.names import PATRON
from ttwcore.engines.council import profiles
from ttwcore.minds._taught import narrowed
from ttwcore.run.export import Export
from ttwcore.run.header import RULES_VERSION
from ttwcore.run.inputs import CloseTurn
from ttwcore.run.step import begin, step
from ttwcore.run.views import creature_views
from ttwcore.scenarios import load_setup, wood_rules
from ttwlab.evaluation import sense, situations
from ttwlab.story import by_instinct

STORIES = 40
ROLLS = 24
# Every other kind of situation weighs 1.
WEIGHTS = {
    situations.PLAIN: 2,
    "lacks nothing": 2,
    "an enemy's loan": 2,
    "tip: believe or doubt": 2,
    "may abscond": 2,
    "may squeeze": 2,
    "can sell what will fall": 2,
    "can sell what will rise": 2,
}


@dataclass(frozen=True)
class Lesson:
    view: CreatureView
    decision: Decision


def from_export(export: Export, profile: str = "tuned") -> list[Lesson]:
    """Replays the run for what each creature saw. A fallback teaches nothing of its engine."""
    if export.header.rules > RULES_VERSION:
        raise BadInput(f"was played under rules version {export.header.rules}; play a new run")
    state, lessons = begin(load_setup(export.header, export.texts))[0], []
    for entry in export.inputs:
        before, state = state, step(state, entry)[0]
        if isinstance(entry, CloseTurn) and entry.decisions:
            views = creature_views(before)
            lessons += [
                lesson
                for name, decided in entry.decisions.items()
                if decided.outcome != Outcome.FALLBACK
                and (lesson := _as_taught(views[name], decided.decision, profile))
            ]
    if not lessons:
        raise BadInput("holds no decision of a creature; export a story that has been played")
    return lessons


def _as_taught(view: CreatureView, decision: Decision, profile: str) -> Lesson | None:
    """With only the choices that a model of this profile makes."""
    view = narrowed(view, profiles()[profile])
    answers = {offer.topic: decision.answers[offer.topic] for offer in view.offers}
    decision = decision.model_copy(update={"answers": answers})
    return Lesson(view, decision) if decision.is_legal(view) else None


def from_instinct(count: int, temperature: float, seed: int) -> list[Lesson]:
    """Rare situations come as often as common ones, and each may fall to any creature."""
    random = Random(seed)
    stories = random.sample(range(situations.FIRST_UNSEEN_SEED), min(STORIES, 1 + count // 50))
    played = list(situations.played(stories))
    groups = situations.by_kind(played)
    for view in played:
        for trap in _traps(view):
            groups.setdefault(trap, []).append(view)
    kinds = random.choices(list(groups), [WEIGHTS.get(kind, 1) for kind in groups], k=count)
    views = (_recast(random.choice(groups[kind]), random) for kind in kinds)
    return [Lesson(view, _flattened(view, temperature, random)) for view in views]


def _traps(view: CreatureView) -> Iterator[str]:
    """Situations in which the usual answer is the wrong one."""
    can_borrow = any(offer.topic == "loan" and "accept" in offer.answers for offer in view.offers)
    if can_borrow and view.feelings[PATRON] <= wood_rules().feelings.wronged:
        yield "an enemy's loan"
    if view.hunch and view.hunch.rising and view.hunch.good == view.makes:
        yield "its own good will rise"
    if not any(lot.good in view.lacks for lot in view.buys):
        yield "has nothing to buy"


def _recast(view: CreatureView, random: Random) -> CreatureView:
    """The same situation with the creatures, and the goods that they make, in other places."""
    cast = wood_rules().creatures
    swap = dict(zip(cast, random.sample(list(cast), len(cast)), strict=True))
    swap |= {cast[old].makes: cast[new].makes for old, new in swap.items()}
    text = re.sub("|".join(swap), lambda word: swap[word[0]], view.model_dump_json())
    own = cast[swap[view.name]]
    nature = {"title": own.title, "temper": own.temper, "traits": own.traits}
    voice = {"voice": wood_rules().voices[swap[view.name]], "needs": view.needs}
    return CreatureView.model_validate_json(text).model_copy(update=nature | voice)


def _flattened(view: CreatureView, temperature: float, random: Random) -> Decision:
    """Sampling at a temperature T turns odds p into p^(1/T), and a rare act into none at all.

    So the lessons show odds of p^T, which the served model turns back into the teacher's.
    The teacher's own lapses of sense are left out.
    """
    alike = defaultdict(list)
    for _ in range(ROLLS):
        decision = by_instinct(view.model_copy(update={"seed": random.getrandbits(31)}))
        alike[tuple(decision.chosen().values())].append(decision)
    demands = sense.demands(view)
    sensible = [one for one in alike.values() if all(rule.is_met(one[0]) for rule in demands)]
    groups = sensible or list(alike.values())
    return random.choices(groups, [len(group) ** temperature for group in groups])[0][0]
