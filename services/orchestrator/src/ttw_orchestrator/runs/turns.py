"""Playing a turn: admit it, open it, and wait for the pipeline to close it."""

import time

from ttw_orchestrator.jobs.admission import Admission
from ttw_orchestrator.jobs.ownership import TurnOwnership
from ttw_orchestrator.jobs.pipeline import JobPipeline
from ttw_orchestrator.storage.records import Change, Once, Opening, Run
from ttw_orchestrator.storage.repository import RunRepository, check_repeat
from ttw_orchestrator.storage.writer import RunWriter
from ttwcore.contracts.base import Refusal
from ttwcore.contracts.patron import PatronView
from ttwcore.engines.council import Council
from ttwcore.run.inputs import OpenTurn
from ttwcore.run.state import table_of
from ttwcore.run.step import check_turn


class Turns:
    def __init__(
        self,
        council: Council,
        runs: RunRepository,
        writer: RunWriter,
        pipeline: JobPipeline,
        admission: Admission,
        ownership: TurnOwnership,
    ) -> None:
        self._council, self._runs, self._writer = council, runs, writer
        self._pipeline, self._admission, self._ownership = pipeline, admission, ownership

    async def play(self, run: Run, current: int | None, wait: bool, once: Once | None) -> bytes:
        """Plays the turn after `current`, and gives the Patron's view of it as JSON."""
        if (first := await self._runs.recall(run.id, once)) is not None:
            return first
        snapshot = run.state.snapshot
        number = (snapshot.turn if current is None else current) + 1
        if run.opening and number == snapshot.turn + 1:
            return await self._join(run, run.opening, once)
        table = table_of(run.state.setup, snapshot)
        check_turn(table, snapshot, number)

        engines = sorted({self._council.seat(name, run.header.cast) for name in table.present()})
        stand_ins = await self._admission.stand_ins(run, engines, wait)
        asked = [name for name in engines if name not in stand_ins]
        with self._admission.place(asked), self._ownership.owning(run):
            deadline = time.time() + self._council.turn_deadline_s
            opening = Opening(
                deadline=deadline, owner=self._ownership.replica, once=once, stand_ins=stand_ins
            )
            change = Change(inputs=[OpenTurn(turn=number)], opening=opening)
            try:
                opened = await self._writer.submit(run, lambda _: change)
                return await self._pipeline.finish_turn(opened.run, opening, resumed=False)
            except Refusal:
                if once is None:
                    raise
        # Another request opened the turn first, and it may be this very one, repeated.
        return await self.play(await self._runs.load(run.id), number - 1, wait, once)

    async def finish_if_overdue(self, run: Run) -> Run:
        if run.opening and time.time() >= run.opening.deadline:
            await self._pipeline.finish_turn(run, run.opening)
            return await self._runs.reload(run)
        return run

    async def view(self, run: Run) -> PatronView:
        return (await self.finish_if_overdue(run)).view()

    async def _join(self, run: Run, opening: Opening, once: Once | None) -> bytes:
        if once and opening.once and once.key == opening.once.key:
            check_repeat(once.body, opening.once.body)
            return await self._pipeline.finish_turn(run, opening)
        has_rival = await self._ownership.is_owned(run, opening)
        answer = await self._pipeline.finish_turn(run, opening)
        if has_rival:
            played = run.state.snapshot.turn + 1
            raise Refusal(f"turn: another request played turn {played}; read the run again")
        if once:
            view = PatronView.model_validate_json(answer)
            await self._writer.submit(run, lambda _: Change(), lambda _: view, once)
        return answer
