"""Reading a run's board, and the player's commands on it."""

import asyncio
from collections.abc import Sequence

from ttw_orchestrator.errors import NoSuchRun
from ttw_orchestrator.jobs.admission import Admission
from ttw_orchestrator.jobs.pipeline import JobPipeline
from ttw_orchestrator.runs.turns import Turns
from ttw_orchestrator.storage.records import Change, Once, Run
from ttw_orchestrator.storage.repository import RunRepository
from ttw_orchestrator.storage.writer import Plan
from ttwcore.board._revising import plan
from ttwcore.board.commands import Command, EditOutput
from ttwcore.board.compiler import compile_board
from ttwcore.board.graph import Graph
from ttwcore.board.table import BoardTable
from ttwcore.board.view import Lens, board_view, wanted_texts
from ttwcore.boards import placeholder_units
from ttwcore.contracts.api import Revision
from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.contracts.board import Audience, BoardView, Edit, HostingChange, RevisionPlan
from ttwcore.documents import check_load, keep, pack, split
from ttwcore.engines.council import Council
from ttwcore.minds.work._files import built_passages, syntax_fault
from ttwcore.run.hexes import headroom
from ttwcore.run.inputs import OnBoard, ReviseBoard
from ttwcore.run.state import board_of, table_of
from ttwcore.run.step import ONLY_A_WORKSHOP

LOOK_S = 0.1


class BoardPlay:
    """Each method that reads or changes the board gives a BoardView as JSON."""

    def __init__(
        self,
        council: Council,
        runs: RunRepository,
        pipeline: JobPipeline,
        admission: Admission,
        turns: Turns,
    ) -> None:
        self._runs, self._pipeline, self._admission, self._turns = runs, pipeline, admission, turns
        self._council = council

    async def view(self, run: Run, audience: Audience, texts: bool, node: str | None) -> bytes:
        table = _table(run)
        only = table.graph.node(node.lower()).id if node else None
        lens = self._lens(run, audience, texts, only)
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
        change = Change(inputs=[OnBoard(command=command)], texts=texts)
        return await self._submit(run, lambda _: change, once)

    async def edit(self, run: Run, edit: Edit, once: Once | None) -> bytes:
        if not edit.text.strip():
            raise BadInput("text: is blank; write the new output")
        files = await self._edited_files(run, edit)
        if files:
            passages = built_passages(edit.node, files)
        else:
            passages = await asyncio.to_thread(split, edit.text, edit.node, written=True)
        check_load("text", passages)
        made: dict[str, str] = {}
        command = EditOutput(
            node=edit.node,
            written=pack(passages, made),
            text=keep(edit.text, made),
            files={path: keep(text, made) for path, text in files.items() if len(files) > 1},
        )
        return await self.command(await self._runs.reload(run), command, once, list(made.values()))

    async def plan_revision(self, run: Run, revision: Revision) -> RevisionPlan:
        graph, _ = await _compiled(run, revision)
        return plan(_table(await self._runs.reload(run)), graph)

    async def revise(self, run: Run, revision: Revision, once: Once | None) -> bytes:
        graph, texts = await _compiled(run, revision)

        def change(latest: Run) -> Change:
            if not plan(_table(latest), graph).changed:
                return Change()
            return Change(inputs=[ReviseBoard(graph=graph)], texts=list(texts.values()))

        return await self._submit(run, change, once)

    async def host(self, run: Run, wish: HostingChange, once: Once | None) -> bytes:
        def change(latest: Run) -> Change:
            host = latest.host
            if wish.mirror:
                host = host.model_copy(update={"mirror": True})
            if "guest" in wish.model_fields_set:
                host = host.model_copy(update={"guest": wish.guest, "recast": True})
            return Change(inputs=[] if host == latest.host else [host])

        return await self._submit(run, change, once)

    async def _submit(self, run: Run, change: Plan, once: Once | None) -> bytes:
        run = await self._pipeline.finish_curations(await self._between_turns(run))
        quoted = await self._summary_texts(run)

        def answer(after: Run) -> BoardView:
            self._admission.check_work(run, after, self._pipeline.rounds_in_flight())
            return board_view(_table(after), self._lens(after, "patron", texts=False), quoted)

        done = await self._pipeline.submit(run, change, answer, once)
        await self._pipeline.finish_curations(done.run)
        return done.answer

    def _lens(self, run: Run, audience: Audience, texts: bool, node: str | None = None) -> Lens:
        state, cast = run.state, run.cast
        engines = {
            unit: run.host.guest or cast.get(unit) or self._council.seat(unit)
            for unit in _table(run).graph.units
        }
        is_priced = state.setup.terms and audience == "patron"
        room = headroom(table_of(state.setup, state.snapshot)) if is_priced else None
        return Lens(run.id, engines, audience, texts, node, room)

    async def _edited_files(self, run: Run, edit: Edit) -> dict[str, str]:
        """All of a build node's files, with the edit in its place."""
        table = _table(run)
        paths, output = table.graph.node(edit.node).paths, table.peek(edit.node).output
        if not (paths or edit.path):
            return {}
        path = edit.path or (paths[0] if len(paths) == 1 else None)
        if path is None or path not in paths:
            raise BadInput(f"path: {edit.node} builds {', '.join(paths) or 'no file'}; name one")
        if fault := await asyncio.to_thread(syntax_fault, path, edit.text):
            raise BadInput(f"text: {fault}")
        refs = output.built(paths) if output else {}
        texts = await self._runs.texts(run.id, refs.values())
        return {name: texts[ref] for name, ref in refs.items()} | {path: edit.text}

    async def _between_turns(self, run: Run) -> Run:
        """A command that comes while a turn is being played waits for that turn to close."""
        turn = run.state.snapshot.turn
        while run.opening and run.state.snapshot.turn == turn:
            await asyncio.sleep(LOOK_S)
            run = await self._turns.finish_if_overdue(await self._runs.reload(run))
        return run

    async def _summary_texts(self, run: Run) -> dict[str, str]:
        """The findings behind every open pause, which an answer may ask to see."""
        table = _table(run)
        standing = (unit.node for unit in table.state.units.values() if unit.node)
        origins = {edge.origin for name in standing for edge in table.graph.nodes[name].context}
        refs = (packet.ref for name in origins for packet in table.findings(name))
        return await self._runs.texts(run.id, filter(None, refs))


def _table(run: Run) -> BoardTable:
    return board_of(run.state.setup, run.state.snapshot)


async def _compiled(run: Run, revision: Revision) -> tuple[Graph, dict[str, str]]:
    if run.state.setup.terms:
        raise Refusal(ONLY_A_WORKSHOP)
    return await asyncio.to_thread(
        compile_board, revision.board, revision.sources, placeholders=placeholder_units()
    )
