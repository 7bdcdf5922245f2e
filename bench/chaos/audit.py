"""Checks what is stored against what the players were promised."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import httpx

from bench.chaos.players import Acknowledged, Client
from testbed.stack import Stack, wait_for
from ttwcore.run.export import Export, replay
from ttwcore.run.state import RunState, Snapshot
from ttwcore.scenarios import load_setup


@dataclass
class Report:
    faults: Counter[str] = field(default_factory=Counter)
    mid_turn: int = 0
    """Faults struck while a creature's model call was in flight."""
    runs: int = 0
    turns: int = 0
    moves: int = 0
    retries: int = 0
    fallbacks: int = 0
    nodes: int = 0
    calls: int = 0
    calls_again: Counter[str] = field(default_factory=Counter)
    """Creatures' model calls that were made once more, by the fault that came last."""
    broken: list[str] = field(default_factory=list)


def audit_run(client: Client, run: Acknowledged, report: Report) -> Iterator[str]:
    def get(path: str):
        return client.call("GET", f"/{run.id}{path}").raise_for_status()

    if run.worked:
        yield from _audit_board(Export.model_validate_json(get("/export").content), run, report)
        return
    wait_for(
        lambda: not any(one["pending"] for one in get("/narration").json()), "the narrator", 120
    )
    export = Export.model_validate_json(get("/export").content)
    setup, turns = load_setup(export.header, export.texts), len(run.digests)
    report.runs, report.turns = report.runs + 1, report.turns + turns
    report.moves += len(run.moves)
    decisions = [row for row in export.traces if row["role"] == "creature"]
    report.fallbacks += sum(row["outcome"] == "fallback" for row in decisions)

    stored = [RunState(setup, Snapshot(**point.snapshot)).digest for point in export.checkpoints]
    if stored[1:] != run.digests:
        yield f"{turns} turns were acknowledged, and {len(stored) - 1} stored, or not the same"
    if [event["move"] for event in export.events if event["type"] == "move_queued"] != run.moves:
        yield "a move was lost or applied twice"
    if len({(row["turn"], row["actor"]) for row in export.traces}) != len(export.traces):
        yield "a decision or a narration was recorded twice"
    if mismatch := replay(setup, export).mismatch:
        yield f"does not replay: {mismatch}"
    if not get("").json()["finished"] and not client.call("POST", f"/{run.id}/turns").is_success:
        yield "is stuck"


def _audit_board(export: Export, run: Acknowledged, report: Report) -> Iterator[str]:
    report.runs, report.nodes = report.runs + 1, report.nodes + len(run.worked)
    if [one["node"] for one in export.events if one["type"] == "hex_completed"] != run.worked:
        yield "a node's work was lost or applied twice"
    if mismatch := replay(load_setup(export.header, export.texts), export).mismatch:
        yield f"does not replay: {mismatch}"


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
