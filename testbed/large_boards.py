"""Boards at and near the limits, and a way to work one quickly with no mesh."""

from typing import Any

from testbed.boards import compiled
from ttwcore.board.commands import AnswerPause, Assign, Command, Deliver, EditOutput
from ttwcore.board.owed import Owed, brief
from ttwcore.board.progress import pause_id
from ttwcore.contracts.board import Stage
from ttwcore.documents import keep, pack, split
from ttwcore.offline_board import on_instinct
from ttwcore.run.export import Export, unplayed
from ttwcore.run.header import Header
from ttwcore.run.inputs import OnBoard
from ttwcore.run.state import RunState, board_of
from ttwcore.run.step import apply, begin
from ttwcore.scenarios import WORKSHOP, load_setup


def laid_out(nodes: list[dict[str, Any]], units: int = 3) -> dict[str, Any]:
    """Gives each node a hex, and makes it a design node unless it says otherwise."""
    usual = {"phase": "design", "task": "Design the state store."}
    return {
        "units": [f"u{n}" for n in range(units)],
        "nodes": [usual | {"at": [n % 40, n // 40]} | node for n, node in enumerate(nodes)],
    }


def research(name: str, *sources: str, **more: Any) -> dict[str, Any]:
    return {"id": name, "phase": "research", "sources": list(sources), **more}


def full(origin: str) -> dict[str, str]:
    return {"from": origin, "method": "full"}


def chain(length: int) -> dict[str, Any]:
    """Each node reads the one before it. The first reads `notes.md`."""
    later = [{"id": f"n{n}", "context": [full(f"n{n - 1}")]} for n in range(1, length)]
    return laid_out([research("n0", "notes.md"), *later])


def dense(count: int) -> dict[str, Any]:
    """Each node reads all before it."""
    names = [f"n{n}" for n in range(count)]
    return laid_out([{"id": name, "context": names[:n]} for n, name in enumerate(names)])


def hub(readers: int) -> dict[str, Any]:
    """Every other node reads `hub` through the curator."""
    others = [{"id": f"n{n}", "context": ["hub"]} for n in range(readers)]
    return laid_out([research("hub", "notes.md"), *others])


class Workbench:
    """A workshop that is worked in place on instinct, and then given as an export."""

    def __init__(self, board: dict[str, Any], sources: dict[str, str]) -> None:
        graph, self.texts = compiled(board, sources)
        cast = dict.fromkeys(graph.units, "instinct")
        self.setup = load_setup(Header(scenario=WORKSHOP, seed=0, turns=0, cast=cast, board=graph))
        state, self.events = begin(self.setup)
        self.snapshot, self.inputs = state.snapshot, []
        self.table = board_of(self.setup, self.snapshot)
        self._curated: dict[str | None, Any] = {}

    def do(self, command: Command) -> None:
        self.inputs.append(OnBoard(command=command))
        self.events += apply(self.setup, self.snapshot, self.inputs[-1])

    def curate(self, name: str) -> None:
        """Each origin is curated once, so its readers should all have one task."""
        for origin, route in list(self.table.peek(name).routes.items()):
            if route.state == "pending":
                if origin not in self._curated:
                    self._curated[origin] = self._result(Owed(name, route.ticket, origin=origin))
                self.do(Deliver(node=name, ticket=route.ticket, result=self._curated[origin]))

    def work(self, name: str, unit: str = "u0") -> None:
        self.curate(name)
        self.do(Assign(unit=unit, node=name, proceed=True))
        job = Owed(name, self.table.peek(name).attempt.ticket, unit=unit)
        self.do(Deliver(node=name, ticket=job.ticket, result=self._result(job)))
        for node, attempt in self.table.attempts(Stage.DECIDING):
            self.do(AnswerPause(pause=pause_id(node, attempt), choice=node.options[0].name))

    def edit(self, name: str, text: str) -> None:
        written = pack(split(text, name, written=True), self.texts)
        self.do(EditOutput(node=name, written=written, text=keep(text, self.texts)))

    def export(self) -> Export:
        played = {
            "digest": RunState(self.setup, self.snapshot).digest,
            "inputs": tuple(self.inputs),
            "events": tuple({"seq": n, **one.flat()} for n, one in enumerate(self.events, 1)),
            "snapshot": self.snapshot.model_dump(mode="json"),
        }
        return unplayed(self.setup, self.texts.values()).model_copy(update=played)

    def _result(self, job: Owed) -> Any:
        return on_instinct(brief(self.table, job, 0), self.texts)
