"""Reading a run's board, and the player's commands on it."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass

from ttw_orchestrator.aside import apart
from ttw_orchestrator.errors import NoSuchRun
from ttw_orchestrator.jobs.admission import Admission
from ttw_orchestrator.jobs.pipeline import JobPipeline
from ttw_orchestrator.runs.creation import weight
from ttw_orchestrator.runs.turns import Turns
from ttw_orchestrator.storage.in_turn import in_turn
from ttw_orchestrator.storage.records import Change, Once, Run
from ttw_orchestrator.storage.repository import RunRepository
from ttw_orchestrator.storage.writer import Plan
from ttwcore.board._limits import check_edit
from ttwcore.board._revising import plan
from ttwcore.board._view_json import view_json
from ttwcore.board.commands import AnswerPause, Command, EditOutput
from ttwcore.board.compiler import compile_board
from ttwcore.board.graph import Graph
from ttwcore.board.table import BoardTable
from ttwcore.board.view import Lens, wanted_texts
from ttwcore.boards import placeholder_units
from ttwcore.contracts.api import Revision
from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.contracts.board import Audience, Choice, Edit, HostingChange, RevisionPlan, Stage
from ttwcore.documents import check_load, keep, pack, split
from ttwcore.engines.council import Council
from ttwcore.minds.work._files import built_passages, syntax_fault
from ttwcore.run.hexes import headroom
from ttwcore.run.inputs import OnBoard, ReviseBoard
from ttwcore.run.state import board_of, table_of
from ttwcore.run.step import ONLY_A_WORKSHOP

LOOK_S = 0.1
CHUNK_BYTES = 250_000
TEXTS_AT_ONCE = 16
"""The store answers nobody else while it sends them."""


@dataclass(frozen=True)
class AnswerManner:
    """How a command is to be answered."""

    once: Once | None = None
    with_board: bool = True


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

    async def view(
        self, run: Run, audience: Audience, texts: bool, node: str | None
    ) -> bytes | AsyncIterator[bytes]:
        """A long view with texts comes in chunks, which are made as they are asked for."""
        table = _table(run)
        only = table.graph.node(node.lower()).id if node else None
        lens = self._lens(run, audience, texts, only)
        wanted, found = await in_turn(run, wanted_texts, table, lens), dict[str, str]()
        for start in range(0, len(wanted), TEXTS_AT_ONCE):
            found |= await self._runs.texts(run.id, wanted[start : start + TEXTS_AT_ONCE])
        if len(found) < len(wanted):
            raise NoSuchRun
        pieces = view_json(table, lens, found, run.state.memo)
        first, is_all = await in_turn(run, _chunk, pieces, heavy=bool(found))
        return first if is_all else _chunks(run, first, pieces)

    async def command(
        self, run: Run, command: Command, how: AnswerManner, texts: Sequence[str] = ()
    ) -> bytes:
        change = Change(inputs=[OnBoard(command=command)], texts=texts)
        asks = isinstance(command, AnswerPause) and command.choice.lower() == Choice.VIEW_SUMMARY
        return await self._submit(run, lambda _: change, how, asks_for_summary=asks)

    async def edit(self, run: Run, edit: Edit, how: AnswerManner) -> bytes:
        if not edit.text.strip():
            raise BadInput("text: is blank; write the new output")
        files = await self._edited_files(run, edit)
        check_edit(_table(run).graph, edit.node, "".join(files.values()) or edit.text)
        command, texts = await in_turn(run, _edited, edit, files, heavy=True)
        return await self.command(await self._runs.reload(run), command, how, texts)

    async def plan_revision(self, run: Run, revision: Revision) -> RevisionPlan:
        graph, _ = await _compiled(run, revision)
        return await in_turn(run, plan, _table(await self._runs.reload(run)), graph, heavy=True)

    async def revise(self, run: Run, revision: Revision, how: AnswerManner) -> bytes:
        graph, texts = await _compiled(run, revision)

        def change(latest: Run) -> Change:
            if not plan(_table(latest), graph).changed:
                return Change()
            return Change(inputs=[ReviseBoard(graph=graph)], texts=list(texts.values()))

        return await self._submit(run, change, how, heavy=True)

    async def host(self, run: Run, wish: HostingChange, how: AnswerManner) -> bytes:
        def change(latest: Run) -> Change:
            host = latest.host
            if wish.mirror:
                host = host.model_copy(update={"mirror": True})
            if "guest" in wish.model_fields_set:
                host = host.model_copy(update={"guest": wish.guest, "recast": True})
            return Change(inputs=[] if host == latest.host else [host])

        return await self._submit(run, change, how)

    async def _submit(
        self,
        run: Run,
        change: Plan,
        how: AnswerManner,
        *,
        heavy: bool = False,
        asks_for_summary: bool = False,
    ) -> bytes:
        run = await self._pipeline.finish_curations(await self._between_turns(run))
        quoted = await self._summary_texts(run, asks_for_summary) if how.with_board else {}
        of_others = self._pipeline.rounds_of_others(run)

        def answer(after: Run) -> bytes:
            self._admission.check_work(run, after, of_others)
            if not how.with_board:
                return b""
            lens = self._lens(after, "patron", texts=False)
            return b"".join(view_json(_table(after), lens, quoted, after.state.memo))

        done = await self._pipeline.submit(run, change, answer, how.once, heavy=heavy)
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
        if fault := await in_turn(run, syntax_fault, path, edit.text, heavy=True):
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

    async def _summary_texts(self, run: Run, of_every_pause: bool) -> dict[str, str]:
        """The findings behind the open pauses that show their summary."""
        table = _table(run)
        paused = table.attempts(Stage.PAUSED)
        nodes = (node for node, attempt in paused if of_every_pause or attempt.summary_shown)
        origins = {edge.origin for node in nodes for edge in node.context}
        refs = (packet.ref for name in origins for packet in table.findings(name))
        return await self._runs.texts(run.id, filter(None, refs))


def _table(run: Run) -> BoardTable:
    return board_of(run.state.setup, run.state.snapshot)


async def _compiled(run: Run, revision: Revision) -> tuple[Graph, dict[str, str]]:
    if run.state.setup.terms:
        raise Refusal(ONLY_A_WORKSHOP)
    return await apart(weight(revision), _compile, revision)


def _compile(revision: Revision) -> tuple[Graph, dict[str, str]]:
    return compile_board(revision.board, revision.sources, placeholders=placeholder_units())


def _edited(edit: Edit, files: dict[str, str]) -> tuple[EditOutput, list[str]]:
    """The command, and the texts that it names."""
    if files:
        passages = built_passages(edit.node, files)
    else:
        passages = split(edit.text, edit.node, written=True)
    check_load("text", passages)
    made: dict[str, str] = {}
    command = EditOutput(
        node=edit.node,
        written=pack(passages, made),
        text=keep(edit.text, made),
        files={path: keep(text, made) for path, text in files.items() if len(files) > 1},
    )
    return command, list(made.values())


def _chunk(pieces: Iterator[bytes]) -> tuple[bytes, bool]:
    """The next pieces as one, and whether they were the last."""
    taken, size = [], 0
    for piece in pieces:
        taken.append(piece)
        if size >= CHUNK_BYTES:
            return b"".join(taken), False
        size += len(piece)
    return b"".join(taken), True


async def _chunks(run: Run, first: bytes, pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    yield first
    is_all = False
    while not is_all:
        chunk, is_all = await in_turn(run, _chunk, pieces, heavy=True)
        yield chunk
