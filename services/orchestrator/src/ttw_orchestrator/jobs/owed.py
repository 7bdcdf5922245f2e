"""Which jobs a run is owed. These functions are pure, so a crash loses no job.

A task is one job that is owed. A round is the tasks whose results are applied together.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice

from ttw_orchestrator.storage.records import Opening, Run
from ttwcore.board.owed import Owed
from ttwcore.contracts.base import text_ref
from ttwcore.contracts.chat import INSTINCT, Question
from ttwcore.contracts.creature import CreatureView
from ttwcore.contracts.jobs import BUDGET_SPENT, MOVED_ON
from ttwcore.contracts.talk_jobs import TalkView
from ttwcore.engines.council import Council
from ttwcore.run.state import RunState

CURATION_S = 15
CURATIONS_AT_ONCE = 2
"""For one run. It is half of what a curator takes on, so the next run to ask starts at once."""
MOST_IN_FLIGHT = 100
"""Of a run's curations. All but those in the queue have a result, and wait for its commit."""
GUEST_WORK_S = 6 * 3600
"""Nothing is known of a guest engine's speed, and the operator who brought it is watching."""
TALK_S = 30
NARRATION_S = 120
"""Leaves room to queue, to wait for the market's jobs and to make one call."""
NARRATION_PAGE = 50


@dataclass(frozen=True, kw_only=True)
class JobTask:
    name: str
    """With the run's life, this makes the job's id, which is the same on every replica."""
    skip: str | None = None
    """If set, the job is not sent, and this is the reason."""


@dataclass(frozen=True)
class MarketTask(JobTask):
    """The decisions of the creatures that sit on one engine."""

    engine: str
    views: tuple[CreatureView, ...]


@dataclass(frozen=True)
class WorkTask(JobTask):
    """A unit's work on one hex."""

    owed: Owed
    engine: str


@dataclass(frozen=True)
class CurationTask(JobTask):
    """The curation of one edge."""

    owed: Owed
    may_ask_model: bool


@dataclass(frozen=True)
class NarrationTask(JobTask):
    """The words of one closed turn."""

    turn: int


@dataclass(frozen=True)
class TalkTask(JobTask):
    """A creature's answer to one line."""

    engine: str
    view: TalkView
    text: str


@dataclass(frozen=True)
class PatronTask(JobTask):
    """A model's plan for the Patron's next turn."""

    engine: str
    question: Question


@dataclass(frozen=True)
class Round:
    name: str
    """A run has at most one round of a name in flight."""
    tasks: tuple[JobTask, ...]
    allowed_s: float = 0
    opening: Opening | None = None
    """Set if the round closes this turn, whose own deadline then holds."""

    def deadline(self, now: float) -> float:
        return self.opening.deadline if self.opening else now + self.allowed_s


def owed(run: Run, council: Council, in_flight: int = 0) -> list[Round]:
    """Of a workshop's curations, only enough that some are left after those `in_flight`."""
    if run.state.setup.terms is None:
        # With no turns to wait for, each result is applied as it arrives.
        tasks = _board_tasks(run, council, _next_up(run, min(in_flight, MOST_IN_FLIGHT)))
        allowed_s = GUEST_WORK_S if run.host.guest else council.work_deadline_s
        return [Round(task.name, (task,), allowed_s) for task in tasks]
    rounds = [turn_round(run, run.opening, council)] if run.opening else []
    if has_model_narrator(council) and run.narrated < run.state.snapshot.turn:
        rounds.append(_narration_round(run, council))
    return rounds


def seated(run: Run, opened: RunState, council: Council) -> dict[str, tuple[CreatureView, ...]]:
    """The views of an open turn, by engine."""
    views: dict[str, tuple[CreatureView, ...]] = defaultdict(tuple)
    for name, view in opened.sights.items():
        views[council.seat(name, run.header.cast)] += (view,)
    return views


def turn_round(run: Run, opening: Opening, council: Council) -> Round:
    """Decisions and board work are applied with the turn's close, so speed decides nothing."""
    number = run.state.snapshot.turn + 1
    market = (
        MarketTask(engine, views, name=f"{number}:{engine}", skip=opening.stand_ins.get(engine))
        for engine, views in seated(run, run.state, council).items()
    )
    return Round(
        f"turn {number}", (*market, *_board_tasks(run, council, run.state.owed)), opening=opening
    )


def curation_round(run: Run, council: Council) -> Round:
    """What a story's board waits for between turns.

    `owed` leaves it out. The request or the close that causes it waits for it, since a curation
    that raced the next turn would let speed decide the story.
    """
    tasks = tuple(_board_tasks(run, council, (job for job in run.state.owed if not job.unit)))
    name = " ".join(["curations", *(task.name for task in tasks)])
    return Round(name, tasks, min(CURATION_S, council.turn_deadline_s))


def talk_round(view: TalkView, text: str, engine: str, skip: str | None, council: Council) -> Round:
    """What a line waits for.

    `owed` leaves it out, since nothing is committed until the answer is in. The job is named by
    its content, so a request that is repeated after a crash finds the stored reply.
    """
    name = f"talk:{engine}:{text_ref(view.model_dump_json() + text)[:24]}"
    task = TalkTask(engine, view, text, name=name, skip=skip)
    return Round(name, (task,), min(TALK_S, council.turn_deadline_s))


def patron_round(question: Question, engine: str, council: Council) -> Round:
    """Like a line of talk, it is named by its content and is never owed."""
    name = f"patron:{engine}:{text_ref(question.model_dump_json())[:24]}"
    return Round(name, (PatronTask(engine, question, name=name),), council.turn_deadline_s)


def has_model_narrator(council: Council) -> bool:
    """Without one, the ticker is made when it is read, and no narration is ever owed."""
    return not council.engine(council.narrator_engine).is_instinct


def budget_spent(council: Council, run: Run) -> bool:
    return council.token_budget is not None and run.tokens >= council.token_budget


def allowance(council: Council, run: Run, round_: Round) -> int | None:
    """An equal share, for each actor in the round, of what is left of the run's token budget."""
    if council.token_budget is None:
        return None
    actors = sum(len(task.views) if isinstance(task, MarketTask) else 1 for task in round_.tasks)
    return max(0, council.token_budget - run.tokens) // max(1, actors)


def _next_up(run: Run, more: int) -> list[Owed]:
    """All of a workshop's work, and its first curations: those that a unit waits for lead."""
    jobs, units = run.state.owed, run.state.snapshot.board.units.values()
    entered = {unit.node for unit in units}
    pressing = [job for job in jobs if job.node in entered]
    curations = chain(
        (job for job in pressing if not job.unit), (job for job in jobs if job.node not in entered)
    )
    return [*(job for job in pressing if job.unit), *islice(curations, CURATIONS_AT_ONCE + more)]


def _board_tasks(run: Run, council: Council, jobs: Iterable[Owed]) -> list[JobTask]:
    tasks: list[JobTask] = []
    spent = budget_spent(council, run)
    for job in jobs:
        name = f"{job.node}:{job.ticket}"
        if job.unit is None:
            tasks.append(CurationTask(job, not spent, name=name))
            continue
        if run.host.guest and not job.instinct:
            tasks.append(WorkTask(job, run.host.guest, name=f"{name}:{run.host.guest}"))
            continue
        engine = council.seat(job.unit, run.cast)
        if job.instinct or (run.opening and engine in run.opening.stand_ins):
            engine = INSTINCT
        skip = BUDGET_SPENT if spent and not council.engine(engine).is_instinct else None
        tasks.append(WorkTask(job, engine, name=name, skip=skip))
    return tasks


def _narration_round(run: Run, council: Council) -> Round:
    """The first turn that lacks words, and those after it that the story has already passed.

    The first is always asked for, because a model may have written it before a crash.
    """
    first = run.narrated + 1
    passed = range(first + 1, min(run.state.snapshot.turn, first + NARRATION_PAGE))
    reason = BUDGET_SPENT if budget_spent(council, run) else MOVED_ON
    tasks = (
        NarrationTask(turn, name=f"narration:turn:{turn}", skip=reason if turn > first else None)
        for turn in (first, *passed)
    )
    return Round("narration", tuple(tasks), NARRATION_S)
