"""Reading a run's board, and the player's commands on it."""

import asyncio
from collections.abc import Sequence

from ttw_orchestrator.errors import NoSuchRun
from ttw_orchestrator.jobs.admission import Admission
from ttw_orchestrator.jobs.pipeline import JobPipeline
from ttw_orchestrator.runs.turns import Turns
from ttw_orchestrator.storage.records import Change, Once, Run
from ttw_orchestrator.storage.repository import RunRepository
from ttwcore.board.commands import Command, EditOutput
from ttwcore.board.view import Lens, board_view, wanted_texts
from ttwcore.contracts.base import BadInput
from ttwcore.contracts.board import Audience, BoardView, Edit
from ttwcore.documents import check_load, file_passages, keep, pack, split
from ttwcore.run.inputs import OnBoard
from ttwcore.run.state import board_of

LOOK_S = 0.1


class BoardPlay:
    """Each method gives a BoardView as JSON."""

    def __init__(
        self, runs: RunRepository, pipeline: JobPipeline, admission: Admission, turns: Turns
    ) -> None:
        self._runs, self._pipeline, self._admission, self._turns = runs, pipeline, admission, turns

    async def view(self, run: Run, audience: Audience, texts: bool, node: str | None) -> bytes:
        table = board_of(run.state.setup, run.state.snapshot)
        only = table.graph.node(node.lower()).id if node else None
        lens = Lens(run.id, run.header.cast, audience, texts, only)
        wanted = wanted_texts(table, lens)
        found = await self._runs.texts(run.id, wanted)
        if len(found) < len(wanted):
            raise NoSuchRun

        def cut() -> bytes:
            return board_view(table, lens, found).model_dump_json().encode()

        return await asyncio.to_thread(cut) if found else cut()

    async def command(
        self, run: Run, command: Command, once: Once | None, texts: Sequence[str] = ()
    ) -> bytes:
        run = await self._pipeline.finish_curations(await self._between_turns(run))
        change = Change(inputs=[OnBoard(command=command)], texts=texts)
        quoted = await self._summary_texts(run)

        def answer(after: Run) -> BoardView:
            self._admission.check_work(run, after, self._pipeline.rounds_in_flight())
            table = board_of(after.state.setup, after.state.snapshot)
            return board_view(table, Lens(run.id, run.header.cast, texts=False), quoted)

        done = await self._pipeline.submit(run, lambda _: change, answer, once)
        await self._pipeline.finish_curations(done.run)
        return done.answer

    async def edit(self, run: Run, edit: Edit, once: Once | None) -> bytes:
        if not edit.text.strip():
            raise BadInput("text: is blank; write the new output")
        if run.state.setup.board.node(edit.node).artifact:
            passages = file_passages(edit.node, edit.text)
        else:
            passages = await asyncio.to_thread(split, edit.text, edit.node, written=True)
        check_load("text", passages)
        made: dict[str, str] = {}
        command = EditOutput(
            node=edit.node, written=pack(passages, made), text=keep(edit.text, made)
        )
        return await self.command(await self._runs.reload(run), command, once, list(made.values()))

    async def _between_turns(self, run: Run) -> Run:
        """A command that comes while a turn is being played waits for that turn to close."""
        turn = run.state.snapshot.turn
        while run.opening and run.state.snapshot.turn == turn:
            await asyncio.sleep(LOOK_S)
            run = await self._turns.finish_if_overdue(await self._runs.reload(run))
        return run

    async def _summary_texts(self, run: Run) -> dict[str, str]:
        """The findings behind every open pause, which an answer may ask to see."""
        table = board_of(run.state.setup, run.state.snapshot)
        standing = (unit.node for unit in table.state.units.values() if unit.node)
        origins = {edge.origin for name in standing for edge in table.graph.nodes[name].context}
        refs = (packet.ref for name in origins for packet in table.findings(name))
        return await self._runs.texts(run.id, filter(None, refs))
