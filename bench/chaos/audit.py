"""Checks what is stored against what the players were promised."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import Any

import httpx

from bench.chaos.model import RememberingModel
from bench.chaos.scripts import STUCK_S, Acknowledged, Ask, Script
from testbed.stack import Stack, wait_for
from ttwcore.board import commands
from ttwcore.run import inputs
from ttwcore.run.export import Export, replay
from ttwcore.run.state import RunState, Snapshot
from ttwcore.scenarios import load_setup

COUNTED_AS = {
    "close_turn": "turns",
    "queue_move": "moves",
    "cancel_move": "cancelled moves",
    "speak": "lines of talk",
    "answer_approach": "answers to approaches",
    "assign": "board assignments",
    "answer": "answers to pauses",
}


@dataclass
class Report:
    faults: Counter[str] = field(default_factory=Counter)
    acknowledged: Counter[str] = field(default_factory=Counter)
    runs: int = 0
    retries: int = 0
    thoughts: int = 0
    """Replies that were made ahead of their turn."""
    stand_ins: int = 0
    """Lines that instinct answered, since talk does not wait for a worker."""
    broken: list[str] = field(default_factory=list)

    def lines(self) -> Iterator[str]:
        yield from (f"{count:6} {name}" for name, count in sorted(self.faults.items()))
        done = ", ".join(f"{self.acknowledged[name]} {name}" for name in COUNTED_AS.values())
        yield f"{self.faults.total()} faults; acknowledged in {self.runs} runs: {done}"
        yield f"{self.thoughts} replies thought ahead, {self.retries} requests repeated"
        yield f"{self.stand_ins} lines answered by instinct, for want of a worker"


def audit_run(run: Acknowledged, model: RememberingModel | None, report: Report) -> Script:
    """Once the faults have stopped. With no model nothing narrates, and no ticker is stored."""

    def get(path: str) -> Ask:
        return Ask("reads", "GET", f"/{run.id}{path}")

    for _ in range(STUCK_S):
        if not any(one["pending"] for one in (yield get("/narration")).raise_for_status().json()):
            break
        yield 1
    export = Export.model_validate_json((yield get("/export")).raise_for_status().content)
    report.runs += 1
    report.acknowledged.update(COUNTED_AS[command[0]] for command in run.commands)
    report.stand_ins += sum(bool(row.get("step") and _unanswered(row)) for row in export.traces)
    faults = [*_log_faults(export, run), *_trace_faults(export, model)]
    if not (run.worked or (yield get("")).raise_for_status().json()["finished"]):
        played = yield Ask("turns", "POST", f"/{run.id}/turns")
        faults += [] if played.is_success else ["is stuck"]
    report.broken += [f"{run.id}: {fault}" for fault in faults]


def command_of(entry: inputs.AnyInput) -> tuple[Any, ...] | None:
    """None for an input that no player was answered for."""
    match entry:
        case inputs.CloseTurn():
            return entry.type, entry.turn
        case inputs.QueueMove():
            return entry.type, entry.move
        case inputs.CancelMove():
            return entry.type, entry.id
        case inputs.AnswerApproach():
            return entry.type, entry.id, entry.choice
        case inputs.Speak():
            return entry.type, entry.speech.target, entry.text
        case inputs.OnBoard(command=commands.Assign() as order):
            return order.do, order.unit, order.node
        case inputs.OnBoard(command=commands.AnswerPause() as order):
            return order.do, order.pause
    return None


def _log_faults(export: Export, run: Acknowledged) -> Iterator[str]:
    def told(kind: str, part: str) -> list[Any]:
        return [event[part] for event in export.events if event["type"] == kind]

    setup = load_setup(export.header, export.texts)
    for promised, logged in zip_longest(run.commands, filter(None, map(command_of, export.inputs))):
        if promised != logged:
            yield f"lost or doubled: {promised} was acknowledged where the log has {logged}"
            break
    stored = [RunState(setup, Snapshot(**point.snapshot)).digest for point in export.checkpoints]
    if stored[1:] != run.digests:
        yield f"{len(run.digests)} turns acknowledged, {len(stored) - 1} stored, or not the same"
    if told("talk", "reply") != run.replies:
        yield "a creature's reply is not the one that the player was given"
    if run.worked and told("hex_completed", "node") != run.worked:
        yield "a node's work was lost or applied twice"
    if mismatch := replay(setup, export).mismatch:
        yield f"does not replay: {mismatch}"


def _trace_faults(export: Export, model: RememberingModel | None) -> Iterator[str]:
    rows = export.trace_rows()
    single = [one for one in rows if one["role"] in ("creature", "narrator") and "step" not in one]
    if len({(row["turn"], row["actor"]) for row in single}) != len(single):
        yield "a decision or a narration was recorded twice"
    decisions = (row for row in single if row["role"] == "creature")
    if reasons := [row["reason"] for row in decisions if row["outcome"] == "fallback"]:
        yield f"{len(reasons)} decisions fell back to instinct: {reasons[0]}"
    if model is None:
        return
    if [one.turn for one in export.narration] != list(range(1, len(export.checkpoints))):
        yield "a turn has no narration"
    if not all(model.has_said(row) for row in rows if row["raw"] is not None):
        yield "a model's reply was used for a request that it did not answer"


def _unanswered(row: dict[str, Any]) -> bool:
    return row["outcome"] == "fallback" and row["raw"] is None


def audit_wiki(stack: Stack, runs: int) -> Iterator[str]:
    """What wiki-sync wrote between its deaths must be what a rebuild writes."""
    operator, folder = {"Authorization": f"Bearer {stack.operator_token}"}, stack.data_dir / "wiki"

    def is_idle() -> bool:
        time.sleep(6)  # The last notice of a run takes up to 4 s.
        status = httpx.get(f"{stack.info['wiki']}/status", headers=operator, timeout=60).json()
        return status["wiki"] == {"caught_up": True, "pending": []}

    def pages() -> dict[Path, bytes]:
        wait_for(is_idle, "the wiki", 600)
        return {file: file.read_bytes() for file in folder.rglob("*.md")}

    before = pages()
    httpx.post(f"{stack.info['wiki']}/rebuild", headers=operator, timeout=60).raise_for_status()
    if pages() != before or len(list(folder.glob("runtime/*/index.md"))) != runs:
        yield "the wiki is not what a rebuild gives"
