"""The example board, and a board played in memory by the real rules and minds."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any

from pydantic import TypeAdapter

from ttwcore.board import _revising
from ttwcore.board.commands import Command, Deliver
from ttwcore.board.compiler import compile_board
from ttwcore.board.graph import Graph
from ttwcore.board.owed import Owed, brief, owed
from ttwcore.board.rules import apply
from ttwcore.board.state import BoardState
from ttwcore.board.table import BoardTable
from ttwcore.board.view import Lens, board_view, wanted_texts
from ttwcore.boards import placeholder_units
from ttwcore.contracts.board import BoardView, RevisionPlan
from ttwcore.contracts.board_file import BoardFile
from ttwcore.contracts.board_jobs import Failure, WorkBrief
from ttwcore.contracts.chat import Completion, Profile, Question, Trace
from ttwcore.mesh.board_jobs import work_kit
from ttwcore.minds.work.calls import CallFailed, Calls
from ttwcore.minds.work.unit import UnitTask
from ttwcore.offline_board import on_instinct

NOTES = """\
# Frameworks

The basket's state must survive a reload.

## React

Hooks such as useReducer hold state.

## Vue

Pinia is the official store for state.

## Svelte

Runes make state reactive.

## Office

The ferns are watered on Fridays.
"""
SOURCES = {"notes.md": NOTES}
COMMANDS = TypeAdapter(Command)


def node(name: str, q: int, phase: str, **more: Any) -> dict[str, Any]:
    return {"id": name, "at": [q, 0], "phase": phase, "task": "Design state handling.", **more}


def example() -> dict[str, Any]:
    def edge(origin: str, method: str, **more: Any) -> list[dict[str, Any]]:
        return [{"from": origin, "method": method, **more}]

    options, curated = ["React", "Vue", "Svelte"], edge("hex_1", "curated", allow_full=True)
    nodes = [
        node("hex_1", 0, "research", task="Survey UI frameworks.", sources=["notes.md"]),
        node("hex_2", 1, "define", task="Choose.", options=options, context=edge("hex_1", "full")),
        node("hex_3", 2, "design", requires=["hex_1", "hex_2"], context=curated),
        node("hex_4", 3, "build", artifact="src/store.js", context=edge("hex_3", "full")),
    ]
    return {"name": "pick-a-framework", "units": ["rif", "echo"], "nodes": nodes}


def compiled(board: dict[str, Any], sources: Mapping[str, str] = SOURCES) -> tuple[Graph, Any]:
    file = BoardFile.model_validate(board)
    return compile_board(file, sources, placeholders=placeholder_units())


class Desktop:
    """With `model`, a function from a question to a reply stands in for the engine."""

    def __init__(
        self,
        graph: Graph,
        texts: Mapping[str, str],
        model: Callable[[Question], str | Completion] | None = None,
        context: int = 4096,
    ) -> None:
        self.graph, self.texts, self.state = graph, dict(texts), BoardState()
        self.model, self.profile = model, Profile(context=context)
        self.traces: list[Trace] = []

    @property
    def table(self) -> BoardTable:
        return BoardTable(self.graph, self.state)

    def do(self, verb: str, **fields: Any) -> None:
        self.apply(COMMANDS.validate_python({"do": verb, **fields}))

    def apply(self, command: Command) -> None:
        table = BoardTable(self.graph, BoardState.model_validate_json(self.state.model_dump_json()))
        apply(table, command)
        self.state = table.state

    def revise(self, board: dict[str, Any], sources: Mapping[str, str] = SOURCES) -> RevisionPlan:
        (graph, texts), table = compiled(board, sources), self.table
        planned = _revising.plan(table, graph)
        _revising.revise(table, graph)
        self.graph, self.texts = graph, self.texts | texts
        return planned

    def view(self, **lens: Any) -> BoardView:
        looking = Lens("run", {}, **lens)
        texts = {ref: self.texts[ref] for ref in wanted_texts(self.table, looking)}
        return board_view(self.table, looking, texts)

    def answer(self, choice: str, **more: Any) -> None:
        self.do("answer", pause=self.view(texts=False).pauses[0].id, choice=choice, **more)

    def result(self, job: Owed) -> Deliver:
        async def ask(question: Question) -> Completion:
            reply = self.model(question)
            return Completion(text=reply) if isinstance(reply, str) else reply

        given = brief(self.table, job, 0)
        calls = Calls("unit", job.unit or "", 0, "fake", "fake", self.profile, ask)
        if self.model and isinstance(given, WorkBrief):
            task = UnitTask(given, self.texts, calls, work_kit(), self.texts)
            try:
                result = asyncio.run(task.by_model())
            except CallFailed as failure:
                result = Failure(reason=str(failure))
        else:
            result = on_instinct(given, self.texts)
        self.traces += calls.traces
        return Deliver(node=job.node, ticket=job.ticket, result=result)

    def settle(self) -> None:
        while jobs := owed(self.table):
            self.apply(self.result(jobs[0]))

    def work(self, name: str, unit: str = "rif", *choices: str) -> None:
        """Takes the default at each pause for which no choice is given."""
        self.do("assign", unit=unit, node=name, completes_again=True)
        self.finish(*choices)

    def finish(self, *choices: str) -> None:
        left = list(choices)
        self.settle()
        while pauses := self.view(texts=False).pauses:
            self.answer(left.pop(0) if left else pauses[0].default)
            self.settle()

    def prompts(self) -> list[str]:
        return [trace.messages[-1].content for trace in self.traces if trace.messages]
