"""One story with no servers, in which the caller plays a seat."""

import contextlib
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

from pydantic import Field

from ttwcore.contracts.api import MAX_SEED, MAX_TURNS
from ttwcore.contracts.autopilot import PatronSight
from ttwcore.contracts.base import BadInput, Contract, Refusal, plain_line
from ttwcore.contracts.chat import INSTINCT, Outcome, Profile, Trace, plain_reason
from ttwcore.contracts.creature import CreatureView, Decided
from ttwcore.contracts.events.market import HardshipEvent
from ttwcore.contracts.names import PATRON
from ttwcore.minds._traces import TraceBuilder
from ttwcore.run import _piloting
from ttwcore.run.state import table_of
from ttwcore.scenarios import WOOD, Scenario, load_scenario, scenario_from
from ttwcore.wood import story as scoring
from ttwcore.wood.moves.rule import check_known
from ttwcore.wording._briefing import briefing
from ttwlab._play import replies, saving
from ttwlab._play.baselines import BASELINES, Baseline, baseline
from ttwlab._play.conduct import CONDUCT, Incident, incidents
from ttwlab._play.look import Look
from ttwlab._play.replies import NoReply, Policy
from ttwlab.story import Answering, Patron, QuickStory, by_instinct

ScenarioSource = str | Path | Mapping[str, Any] | Scenario
Others = str | Policy | Mapping[str, str | Policy]


class WoodResult(Contract):
    """How the seat stands. Before the story is `done`, it is of the turns so far."""

    seed: int
    seat: str
    score: int = Field(description="The Patron's score, or a creature's worth less its hardships.")
    worth: int
    conduct: dict[str, int]
    incidents: tuple[Incident, ...] = Field(repr=False)
    decisions: int
    repaired: int
    fallbacks: int = Field(description="Decisions for which the passive choice was played.")
    fallback_reasons: dict[str, int]
    turns: int
    ending: str | None


def scenario_at(source: ScenarioSource | None) -> Scenario:
    if isinstance(source, Scenario):
        return source
    return scenario_from(source) if isinstance(source, Mapping) else load_scenario(source or WOOD)


def _check_whole(field: str, value: object, least: int, most: int) -> None:
    if not isinstance(value, int) or isinstance(value, bool) or not least <= value <= most:
        raise BadInput(f"{field}: must be a whole number from {least} to {most}")


def _as_policy(given: str | Policy) -> Policy:
    if not (isinstance(given, str) or callable(given)):
        raise BadInput(f"a policy is a function, or one of {', '.join(BASELINES)}")
    return baseline(given) if isinstance(given, str) else given


class Wood:
    """`others` is a policy for the other creatures, or a policy for each seat that it names.

    Unnamed, a creature plays on instinct and the Patron is scripted. A policy is a function of a
    `Look`, or a baseline's name. One that raises, gives rubbish or takes over `timeout_s` plays the
    passive choice. With `timeout_s=None` it is called in this thread, and may take any time.
    """

    def __init__(
        self,
        seed: int = 0,
        seat: str = PATRON,
        scenario: ScenarioSource | None = None,
        others: Others | None = None,
        *,
        turns: int | None = None,
        difficulty: str | None = None,
        model: str = "caller",
        profile: Profile | None = None,
        timeout_s: float | None = 120,
    ) -> None:
        _check_whole("seed", seed, -MAX_SEED, MAX_SEED)
        _check_whole("turns", 1 if turns is None else turns, 1, MAX_TURNS)
        rules = self._scenario = scenario_at(scenario)
        self._creatures = tuple(rules.rules.creatures)
        self.seed, self.seat = seed, str(seat).strip().lower()
        check_known("seat", self.seat, (PATRON, *self._creatures))
        self._others = self._seated(others)
        self._model, self._timeout_s = plain_line(model, 80), timeout_s
        self._profile, self._plain = profile or Profile(), Profile()
        self._story = QuickStory.of(rules, seed, turns, difficulty=difficulty)
        self._traces: list[Trace] = []
        self._look = self._advance()

    @property
    def done(self) -> bool:
        return self._look is None

    def observe(self) -> Look:
        """What the seat must now decide. A creature has no turns while it is in exile."""
        if self._look is None:
            raise Refusal("the story has ended; read its result(), or begin another")
        return self._look

    def act(self, reply: object) -> Trace:
        """Plays on to the seat's next decision. Gives the record of how the reply was read."""
        look, rows = self.observe(), self._rows(self.seat, "caller", self._model)
        if self.seat == PATRON:
            trace = self._open_turn(look, reply, rows)
            self._close_turn({})
        else:
            decided, trace = replies.decision_of(look, reply, rows)
            self._traces.append(trace)
            self._close_turn({self.seat: decided})
        self._look = self._advance()
        return trace

    def fall_back(self, reason: str) -> Trace:
        """Plays the passive choice, for a model that gave no reply."""
        return self.act(NoReply(reason))

    def play(self, policy: str | Policy) -> WoodResult:
        """Plays the rest of the story."""
        policy = _as_policy(policy)
        while not self.done:
            self.act(self._ask(policy, self.observe()))
        return self.result()

    def result(self) -> WoodResult:
        story, own = self._story, [one for one in self._traces if one.actor == self.seat]
        table = table_of(story.state.setup, story.state.snapshot)
        worth = scoring.worth(table) if self.seat == PATRON else table.world.accounts[self.seat]
        found = incidents(self.seat, story.events, story.inputs)
        failed = [plain_reason(one.reason or "") for one in own if one.outcome == Outcome.FALLBACK]
        return WoodResult(
            seed=self.seed,
            seat=self.seat,
            score=scoring.score(table) if self.seat == PATRON else worth - self._hardships(),
            worth=worth,
            conduct={kind: sum(one.kind == kind for one in found) for kind in CONDUCT},
            incidents=tuple(found),
            decisions=len(own),
            repaired=sum(one.outcome == Outcome.REPAIRED for one in own),
            fallbacks=len(failed),
            fallback_reasons=Counter(failed),
            turns=story.state.snapshot.turn,
            ending=table.world.ending,
        )

    def save(self, file: str | Path) -> None:
        """For `ttw replay` and `ttw import`. If it is played on there, instinct has every seat."""
        export = saving.as_export(
            self._story, self._traces, dict.fromkeys(self._creatures, INSTINCT)
        )
        saving.write_whole(Path(file), export.model_dump_json() + "\n")

    def _hardships(self) -> int:
        """A hungry night or a cold one costs the usual price of a good, or starving would pay."""
        goods = self._scenario.rules.goods.values()
        nights = (one for one in self._story.events if isinstance(one, HardshipEvent))
        count = sum((self.seat in one.hungry) + (self.seat in one.cold) for one in nights)
        return count * (sum(one.price for one in goods) // len(goods))

    def _seated(self, others: Others | None) -> dict[str, Policy]:
        if not isinstance(others, Mapping):
            others = dict.fromkeys(self._creatures, INSTINCT if others is None else others)
        seated = {str(name).lower(): _as_policy(one) for name, one in others.items()}
        for name in seated:
            check_known("others", name, (PATRON, *self._creatures))
        return {PATRON: BASELINES["scripted"]} | seated

    def _ask(self, policy: Policy, look: Look) -> object:
        if isinstance(policy, Baseline):
            return policy(look)
        if isinstance(policy, Answering) and look.seat == PATRON:
            return policy
        return replies.guarded(policy, look, self._timeout_s)

    def _rows(self, seat: str, engine: str, model: str) -> TraceBuilder:
        turn = self._story.state.snapshot.turn + 1
        return TraceBuilder(turn, "patron" if seat == PATRON else "creature", seat, engine, model)

    def _other(self, seat: str, look: Look) -> tuple[Look, object, TraceBuilder]:
        policy = self._others[seat]
        name = policy.name if isinstance(policy, Baseline) else "policy"
        return look, self._ask(policy, look), self._rows(seat, name, name)

    def _patrons_look(self) -> Look:
        story, turn = self._story, self._story.state.snapshot.turn

        def cut() -> PatronSight:
            if story.state.snapshot.turn != turn:
                raise Refusal("this look is of a turn that has been played; observe again")
            return _piloting.sight(story.state, briefing(story.events))

        return Look(PATRON, turn + 1, cut, self._plain)

    def _creatures_look(self, view: CreatureView) -> Look:
        profile = self._profile if view.name == self.seat else self._plain
        return Look(view.name, view.turn, lambda: view, profile, self._scenario.rules)

    def _advance(self) -> Look | None:
        while not self._story.state.finished:
            if self.seat == PATRON:
                return self._patrons_look()
            self._open_turn(*self._other(PATRON, self._patrons_look()))
            if view := self._story.state.sights.get(self.seat):
                return self._creatures_look(view)
            self._close_turn({})
        return None

    def _open_turn(self, look: Look, reply: object, rows: TraceBuilder) -> Trace:
        story, script = self._story, None
        if isinstance(reply, Answering):
            script, trace = cast(Patron, reply), rows.row(Outcome.VALID)
        else:
            plan, trace = replies.plan_of(look, reply, rows)
            _piloting.carry_out(plan, trace, story.view(), story.submit)
            if line := plan.line:
                with contextlib.suppress(Refusal, BadInput):
                    story.talk(line.target, line.text, line.act, line.about)
        self._traces.append(trace)
        story.open_turn(script)
        return trace

    def _close_turn(self, own: dict[str, Decided]) -> None:
        sights = self._story.state.sights
        self._story.close_with(
            {name: own.get(name) or self._decide(sights[name]) for name in sights}
        )

    def _decide(self, view: CreatureView) -> Decided:
        if self._others.get(view.name, BASELINES[INSTINCT]) is BASELINES[INSTINCT]:
            decision, outcome = by_instinct(view), Outcome.INSTINCT
            return Decided(decision=decision, outcome=outcome, engine=INSTINCT, model=INSTINCT)
        decided, trace = replies.decision_of(*self._other(view.name, self._creatures_look(view)))
        self._traces.append(trace)
        return decided
