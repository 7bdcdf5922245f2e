"""Which jobs a run is owed follows from the run and the council alone."""

from dataclasses import replace

from testbed.boards import SOURCES, example
from ttw_orchestrator.jobs.owed import NARRATION_PAGE, MarketTask, WorkTask, owed
from ttw_orchestrator.runs.catalogue import ScenarioCatalogue
from ttw_orchestrator.runs.creation import new_run
from ttw_orchestrator.storage.records import Change, Opening, Run
from ttw_orchestrator.storage.writer import advanced
from ttwcore.board.commands import Assign
from ttwcore.contracts.api import NewRun
from ttwcore.contracts.jobs import BUDGET_SPENT, MOVED_ON
from ttwcore.engines.council import Council
from ttwcore.run.inputs import OnBoard, OpenTurn
from ttwcore.run.step import begin
from ttwcore.scenarios import WOOD, shipped_scenario

COUNCIL = Council(
    engines={"big": {"model": "big"}, "small": {"model": "small"}},
    cast={"oona": "big"},
    default="small",
    token_budget=1000,
)
SCENARIOS = ScenarioCatalogue(shipped_scenario(WOOD), runs=None)


def created(**request):
    setup, _ = new_run(NewRun(seed=7, **request), COUNCIL, SCENARIOS)
    state, _ = begin(setup)
    return Run(id="r", salt="s", token_hash="", version=1, state=state, inputs=0, events=0)


def assigned(run, unit):
    return advanced(run, Change(inputs=[OnBoard(command=Assign(unit=unit, node="hex_1"))]))[0]


def opened(run, **stand_ins):
    opening = Opening(deadline=99, owner="", stand_ins=stand_ins)
    return advanced(run, Change(inputs=[OpenTurn(turn=1)], opening=opening))[0]


def at_turn(turn, **fields):
    run = created()
    state = replace(run.state, snapshot=run.state.snapshot.model_copy(update={"turn": turn}))
    return replace(run, state=state, **fields)


def narration(run, council=COUNCIL):
    return [(task.turn, task.skip) for one in owed(run, council) for task in one.tasks]


def test_a_story_is_owed_nothing_between_turns_even_with_a_unit_on_a_hex():
    assert owed(created(), COUNCIL) == owed(assigned(created(), "pip"), COUNCIL) == []


def test_an_open_turn_is_owed_one_round_of_decisions_and_board_work_under_its_deadline():
    [turn] = owed(opened(assigned(created(), "pip")), COUNCIL)
    market = {task.engine: len(task.views) for task in turn.tasks if isinstance(task, MarketTask)}
    [work] = (task for task in turn.tasks if isinstance(task, WorkTask))
    assert market == {"small": 4, "big": 1} and (work.engine, work.owed.unit) == ("small", "pip")
    assert turn.deadline(now=5) == 99 and not any(task.skip for task in turn.tasks)


def test_an_engine_that_instinct_stands_in_for_is_sent_nothing():
    [turn] = owed(opened(assigned(created(), "oona"), big="it is waking"), COUNCIL)
    sent = [task.engine for task in turn.tasks if not task.skip]
    assert sent == ["small", "instinct"]


def test_a_workshops_job_is_a_round_of_its_own_and_stops_with_the_budget():
    run = assigned(created(board=example(), sources=SOURCES), "rif")
    [work] = owed(run, COUNCIL)
    assert work.deadline(now=5) == 5 + COUNCIL.work_deadline_s and not work.tasks[0].skip
    assert owed(replace(run, tokens=1000), COUNCIL)[0].tasks[0].skip == BUDGET_SPENT


def test_narration_is_owed_in_order_and_passed_turns_ask_for_no_model():
    assert narration(at_turn(4, narrated=0)) == [(1, None), (2, MOVED_ON), (3, MOVED_ON)]
    assert narration(at_turn(4, narrated=3)) == [(4, None)]
    assert narration(at_turn(4, narrated=4)) == []
    assert narration(at_turn(3, tokens=1000)) == [(1, None), (2, BUDGET_SPENT)]
    assert len(narration(at_turn(10_000))) == NARRATION_PAGE


def test_no_narration_is_owed_without_a_model_to_narrate():
    assert narration(at_turn(4), COUNCIL.model_copy(update={"narrator": "instinct"})) == []
