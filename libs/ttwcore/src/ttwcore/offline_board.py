"""A board's jobs done on instinct with no mesh, for simulations and scripted Patrons."""

from ttwcore.board.commands import Deliver
from ttwcore.board.owed import brief
from ttwcore.contracts.board_jobs import CurationBrief, Selection, Work, WorkBrief
from ttwcore.contracts.chat import INSTINCT, Profile
from ttwcore.documents import unpack
from ttwcore.mesh.board_jobs import work_kit
from ttwcore.minds.work.calls import Calls
from ttwcore.minds.work.curation import rate
from ttwcore.minds.work.curator import selection
from ttwcore.minds.work.unit import UnitTask
from ttwcore.run.state import RunState, board_of


def on_instinct(told: WorkBrief | CurationBrief, texts: dict[str, str]) -> Work | Selection:
    """Adds what it writes to `texts`."""
    calls = Calls("unit", INSTINCT, told.turn, INSTINCT, INSTINCT, Profile(), None)
    if isinstance(told, WorkBrief):
        return UnitTask(told, texts, calls, work_kit(), texts).on_instinct()
    ratings = rate(unpack(told.packets, texts), told.task, told.decisions, work_kit().lexicon)
    return selection(told, ratings, [], calls, texts)


def results_on_instinct(state: RunState, texts: dict[str, str]) -> tuple[Deliver, ...]:
    """In an open turn of the wood these go into `CloseTurn`, and after it each into `OnBoard`."""
    board, seed = board_of(state.setup, state.snapshot), state.setup.header.seed
    return tuple(
        Deliver(
            node=job.node, ticket=job.ticket, result=on_instinct(brief(board, job, seed), texts)
        )
        for job in state.owed
    )
