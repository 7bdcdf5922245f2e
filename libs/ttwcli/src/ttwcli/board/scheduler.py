"""Works a board to its end: sends idle units to workable hexes, and has each pause answered."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from tenacity import Retrying, retry_if_exception_type, wait_fixed

from ttwcli.board.pauses import Say
from ttwcli.board.results import Results, standing
from ttwcore.client import Busy, Client
from ttwcore.contracts.board import Answer, BoardView, NodeView, PauseView, Phase

SEAT_BY_PHASE = {Phase.RESEARCH: 0, Phase.SYNTH: 0, Phase.DEFINE: 1, Phase.DESIGN: 1}
QUICKEST_S, SLOWEST_S = 0.02, 0.5

once_there_is_room = Retrying(retry=retry_if_exception_type(Busy), wait=wait_fixed(2))
"""Waits for a full queue without a limit, since every job in it has a deadline."""


@dataclass
class NodeScheduler:
    """One pass over a board. A node that fails or is skipped waits for the next command."""

    client: Client
    run: str
    results: Results
    units: list[str]
    named_units: dict[str, str]
    answer: Callable[[PauseView, Say], Answer]
    say: Say
    worked: list[str] = field(default_factory=list)
    set_aside: set[str] = field(default_factory=set)
    _busy: set[str] = field(default_factory=set)

    def work(self) -> BoardView:
        view, nap = self.client.board(self.run, texts=False), QUICKEST_S
        for name, node in view.nodes.items():
            if node.depth and not self.results.is_current(name, node):
                self.results.write_node(self.client.board(self.run, node=name), name)
        while True:
            self._collect_finished(view)
            if job := self._next_job(view):
                name, unit = job
                self._busy.add(name)
                self.say(f"{name}: {unit} takes it up ({view.nodes[name].title})")
                view, nap = once_there_is_room(self.client.assign, self.run, unit, name), QUICKEST_S
            elif view.pauses:
                view, nap = self._answer(view.pauses[0]), QUICKEST_S
            elif self._busy:
                time.sleep(nap)
                view, nap = self.client.board(self.run, texts=False), min(nap * 1.3, SLOWEST_S)
            else:
                return view

    def _answer(self, pause: PauseView) -> BoardView:
        answer = self.answer(pause, self.say)
        if pause.kind == "context" and answer.choice == "skip":
            self.set_aside.add(pause.node)
        return once_there_is_room(self.client.answer_pause, self.run, pause.id, **dict(answer))

    def _collect_finished(self, view: BoardView) -> None:
        for name, node in view.nodes.items():
            if node.unit:
                self._busy.add(name)
        for name in [name for name in sorted(self._busy) if not view.nodes[name].unit]:
            self._busy.remove(name)
            node = view.nodes[name]
            if name in self.set_aside:
                self.say(f"{name}: skipped")
                continue
            self.say(f"{name}: {standing(node)}")
            if node.failure or not node.depth:
                self.set_aside.add(name)
                continue
            self.worked.append(name)
            for note in node.notes if not node.instinct else ():
                self.say(f"{name}: {note}")
            self.results.write_node(self.client.board(self.run, node=name), name)

    def _next_job(self, view: BoardView) -> tuple[str, str] | None:
        idle = [name for name in self.units if view.units[name].node is None]
        to_deepen = {name for node in view.nodes.values() for name in node.requires_deepened}
        unsettled: set[str] = set()
        for name, node in view.nodes.items():
            wanted = node.dispute or node.depth < (2 if name in to_deepen else 1)
            waits = not unsettled.isdisjoint(node.requires)
            if wanted or waits or node.unit:
                unsettled.add(name)
            free = not (waits or node.unit or node.missing or name in self.set_aside)
            if wanted and free and (unit := self._unit_for(name, node, idle)):
                return name, unit
        return None

    def _unit_for(self, name: str, node: NodeView, idle: list[str]) -> str | None:
        if name in self.named_units:
            return self.named_units[name] if self.named_units[name] in idle else None
        usual = self.units[min(SEAT_BY_PHASE.get(node.phase, 2), len(self.units) - 1)]
        return usual if usual in idle else next(iter(idle), None)
