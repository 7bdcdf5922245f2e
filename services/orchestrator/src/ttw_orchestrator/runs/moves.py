"""Queueing the Patron's moves for the next turn, taking them back, answering and guessing."""

from ttw_orchestrator.jobs.pipeline import JobPipeline
from ttw_orchestrator.storage.records import Change, Once, Run
from ttwcore.contracts.api import Accepted
from ttwcore.contracts.desk import Desk
from ttwcore.contracts.intrigue import Guess, Reply
from ttwcore.contracts.moves import AnyMove, Quote
from ttwcore.run.inputs import AnswerApproach, CancelMove, NoteGuess, QueueMove
from ttwcore.run.step import quote
from ttwcore.run.views import desks


class MoveQueue:
    """The answers are JSON, because a repeated request gets the bytes of the first answer."""

    def __init__(self, pipeline: JobPipeline) -> None:
        self._pipeline = pipeline

    def desks(self, run: Run) -> list[Desk]:
        return desks(run.state)

    def quote(self, run: Run, move: AnyMove) -> Quote:
        return quote(run.state, move)

    async def add(self, run: Run, move: AnyMove, once: Once | None) -> bytes:
        change = Change(inputs=[QueueMove(move=move)])
        return (await self._pipeline.submit(run, lambda _: change, _accepted, once)).answer

    async def cancel(self, run: Run, move_id: int, once: Once | None) -> bytes:
        change = Change(inputs=[CancelMove(id=move_id)])
        return (await self._pipeline.submit(run, lambda _: change, Run.view, once)).answer

    async def answer(self, run: Run, approach: int, choice: Reply, once: Once | None) -> bytes:
        change = Change(inputs=[AnswerApproach(id=approach, choice=choice)])
        return (await self._pipeline.submit(run, lambda _: change, Run.view, once)).answer

    async def guess(self, run: Run, guess: Guess, once: Once | None) -> bytes:
        change = Change(inputs=[NoteGuess(guess=guess)])
        return (await self._pipeline.submit(run, lambda _: change, Run.view, once)).answer


def _accepted(run: Run) -> Accepted:
    view = run.view()
    return Accepted(**dict(view.queued[-1]), foresight=view.foresight)
