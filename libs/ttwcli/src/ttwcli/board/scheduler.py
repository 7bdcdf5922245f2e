"""Works a board to its end: sends idle units to workable hexes, and has each pause answered."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from tenacity import Retrying, retry_if_exception_type, wait_fixed

from ttwcli.board._checks import BuildChecks, has_failed
from ttwcli.board.pauses import Say
from ttwcli.board.results import Results, standing
from ttwcore.board.progress import OVERTAKEN
from ttwcore.client import Busy, Client, Refused
from ttwcore.contracts.board import Answer, BoardView, NodeView, PauseView, Phase

SEAT_BY_PHASE = {Phase.RESEARCH: 0, Phase.SYNTH: 0, Phase.DEFINE: 1, Phase.DESIGN: 1}
QUICKEST_S, SLOWEST_S = 0.02, 0.5

once_there_is_room = Retrying(retry=retry_if_exception_type(Busy), wait=wait_fixed(2))
"""Waits for a full queue without a limit, since every job in it has a deadline."""


@dataclass
class NodeScheduler:
    """One pass over a board. A node that fails or is skipped waits until somebody changes it.

    The forge and the console may act on the run at the same time, so each step reads it afresh.
    """

    client: Client
    run: str
    results: Results
    answer: Callable[[PauseView, Say], Answer | None]
    """None leaves the pause to somebody else."""
    say: Say
    checks: BuildChecks
    units: list[str]
    follows: bool = False
    """Waits for changes from elsewhere, and ends only when it is interrupted."""
    while_waiting: Callable[[], None] = lambda: None
    worked: list[str] = field(default_factory=list)
    set_aside: dict[str, int] = field(default_factory=dict)
    """Each with its revision at the time."""
    _busy: set[str] = field(default_factory=set)
    _skipped: set[str] = field(default_factory=set)
    _left_open: set[str] = field(default_factory=set)

    def work(self) -> BoardView:
        view, nap, at_rest = self.look(), QUICKEST_S, None
        self.write_results(view)
        while True:
            self._collect_finished(view)
            if after := self._step(view):
                view, nap = after, QUICKEST_S
                continue
            if not self._busy and view != at_rest:
                self.write_results(at_rest := view)
                if not self.follows:
                    return view
                self.say(f"{tally(view)}. Waiting for the forge or the console; Ctrl-C stops.")
            self.while_waiting()
            time.sleep(nap)
            view, nap = self.look(), min(nap * 1.3, SLOWEST_S)

    def look(self) -> BoardView:
        return self.client.board(self.run, texts=False)

    def write_results(self, view: BoardView) -> None:
        for name, node in view.nodes.items():
            if node.worked_by and not self.results.is_current(name, node):
                self.results.write_node(self.client.board(self.run, node=name), name)
        self.results.write_index(view)

    def _step(self, view: BoardView) -> BoardView | None:
        """Does the next thing that there is to do, if there is one."""
        try:
            return self._check(view) or self._assign(view) or self._answer(view)
        except Refused:
            if (latest := self.look()) == view:
                raise
            return latest

    def _check(self, view: BoardView) -> BoardView | None:
        for name, node in view.nodes.items():
            if self.checks.is_due(name, node):
                self.write_results(view)
                may_go_on, after = self.checks.check(name, node), self.look()
                if not may_go_on:
                    self.set_aside[name] = after.nodes[name].revision
                return after
        return None

    def _assign(self, view: BoardView) -> BoardView | None:
        if (job := self._next_job(view)) is None:
            return None
        (name, unit), assign = job, self.client.assign
        node = view.nodes[name]
        after = once_there_is_room(assign, self.run, unit, name, proceed=has_failed(node))
        self._busy.add(name)
        self.say(f"{name}: {unit} takes it up ({node.title})")
        return after

    def _answer(self, view: BoardView) -> BoardView | None:
        for pause in (pause for pause in view.pauses if pause.id not in self._left_open):
            if (answer := self.answer(pause, self.say)) is None:
                self._left_open.add(pause.id)
                options = ", ".join(pause.options)
                self.say(f"{pause.node}: waits for a decision: {options}. Advice: {pause.advice}")
                continue
            after = once_there_is_room(self.client.answer_pause, self.run, pause.id, **dict(answer))
            if pause.kind == "context" and answer.choice == "skip":
                self._skipped.add(pause.node)
            return after
        return None

    def _collect_finished(self, view: BoardView) -> None:
        self._busy &= view.nodes.keys()
        self._busy |= {name for name, node in view.nodes.items() if node.unit}
        for name, revision in list(self.set_aside.items()):
            if name not in view.nodes or (self.follows and view.nodes[name].revision != revision):
                del self.set_aside[name]
                self.checks.failures.pop(name, None)
        for name in [name for name in sorted(self._busy) if not view.nodes[name].unit]:
            self._busy.remove(name)
            node, was_skipped = view.nodes[name], name in self._skipped
            self._skipped.discard(name)
            self.say(f"{name}: {'skipped' if was_skipped else standing(node)}")
            if (node.failure or "").endswith(OVERTAKEN):
                continue
            if was_skipped or node.failure or not node.depth:
                self.set_aside[name] = node.revision
                continue
            self.worked.append(name)
            for note in node.notes if not node.instinct else ():
                self.say(f"{name}: {note}")
            self.results.write_node(self.client.board(self.run, node=name), name)

    def _next_job(self, view: BoardView) -> tuple[str, str] | None:
        idle = [name for name in self._units(view) if view.units[name].node is None]
        to_deepen = {name for node in view.nodes.values() for name in node.requires_deepened}
        unsettled: set[str] = set()
        for name, node in view.nodes.items():
            wanted = node.dispute or node.depth < (2 if name in to_deepen else 1)
            waits = not unsettled.isdisjoint(node.requires)
            if wanted or waits or node.unit:
                unsettled.add(name)
            free = not (waits or node.unit or node.missing or name in self.set_aside)
            if wanted and free and (unit := self._unit_for(node, self._units(view), idle)):
                return name, unit
        return None

    def _units(self, view: BoardView) -> list[str]:
        """In the board file's order, which a stored run does not keep."""
        return [name for name in dict.fromkeys([*self.units, *view.units]) if name in view.units]

    @staticmethod
    def _unit_for(node: NodeView, units: list[str], idle: list[str]) -> str | None:
        if node.named_unit:
            return node.named_unit if node.named_unit in idle else None
        usual = units[min(SEAT_BY_PHASE.get(node.phase, 2), len(units) - 1)]
        return usual if usual in idle else next(iter(idle), None)


def tally(view: BoardView) -> str:
    return f"{sum(node.done for node in view.nodes.values())} of {len(view.nodes)} nodes are done"
