"""Runs as a dataset: a row for each trace, with the beats of the story around it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import orjson
from pydantic import ValidationError

from ttwcore.contracts.base import BadInput, plain_line
from ttwcore.contracts.chat import Trace
from ttwcore.run.export import Export
from ttwlab.cards import card

TRACES, CARD = "traces.jsonl", "README.md"
BEATS = {
    "investigation": {
        *("report", "investigation", "testimony", "recanted", "tampering", "evidence"),
        *("verdict", "thaw"),
    },
    "relationship": {
        *("relationship", "praise", "slander", "squeeze", "gossip", "alliance", "cartel"),
        *("pact_ended", "betrayal", "exile", "return"),
    },
}
# Whatever varies in shape is JSON text, so that every row has the same types.
COLUMNS: dict[str, tuple[str | tuple[str, ...], str]] = {
    "run": ("string", "The start of the run's final digest"),
    "seed": ("string", "The run's seed"),
    "turn": ("int64", "The turn"),
    "role": ("string", "`creature`, `unit`, `curator`, `narrator` or `patron`"),
    "actor": ("string", "Who decided"),
    "engine": ("string", "Its seat in the council"),
    "model": ("string", "The model that was asked"),
    "messages": (("role", "content"), "The prompt. Empty for instinct"),
    "raw": ("string", "The reply as it was sent"),
    "parsed": ("string", "What the game took from it, as JSON"),
    "outcome": ("string", "`valid`, `repaired`, `fallback` or `instinct`"),
    "reason": ("string", "Why it fell back"),
    "prompt_tokens": ("int64", "As the server counted them"),
    "completion_tokens": ("int64", "As the server counted them"),
    "latency_ms": ("int64", "The call's duration"),
    "with_instinct": ("bool", "Instinct made the choices that the model was not taught"),
    "stood_in": ("bool", "An authored line was shown in place of the model's"),
    "step": ("string", "In talk, `respond` or `say`. Null for a market decision"),
    "investigation": (("type", "facts"), "The turn's reports, testimony, evidence and verdicts"),
    "relationship": (
        ("type", "facts"),
        "The turn's feelings, pacts and slights that name the actor",
    ),
}


def write_dataset(exports: Sequence[Export], folder: Path) -> int:
    """Writes traces.jsonl and its card, and gives the number of rows."""
    distinct = {(one.digest, *one.header.cast.items()): one for one in exports}
    try:
        rows = [row for export in distinct.values() for row in _rows(export)]
    except (KeyError, TypeError, ValidationError) as error:
        raise BadInput("RUN: a trace or an event is damaged; export the run again") from error
    if not rows:
        raise BadInput("RUN: has no traces yet; play a turn first")
    if (folder / CARD).exists() and not (folder / TRACES).exists():
        raise BadInput(f"--out: {folder} has a {CARD} of its own; name a new folder")
    text = card(
        "dataset.md.j2",
        columns=COLUMNS,
        rows=len(rows),
        runs=len(distinct),
        outcomes=Counter((plain_line(row["model"], 80), row["outcome"]) for row in rows),
        beats={kind: sum(bool(row[kind]) for row in rows) for kind in BEATS},
    )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        draft = folder / f".{TRACES}"
        draft.write_bytes(b"".join(orjson.dumps(row) + b"\n" for row in rows))
        draft.replace(folder / TRACES)
        (folder / CARD).write_text(text, encoding="utf-8")
    except OSError as error:
        raise BadInput(f"--out: {folder} cannot be written ({error.strerror})") from error
    return len(rows)


def _rows(export: Export) -> Iterator[dict[str, Any]]:
    by_turn = defaultdict(list)
    for event in export.events:
        by_turn[event["turn"]].append(event)
    for row in export.trace_rows():
        trace = Trace.model_validate({key: row[key] for key in Trace.model_fields if key in row})
        events = by_turn[trace.turn] if trace.role in ("creature", "narrator") else []
        own = [one for one in events if trace.role == "narrator" or _names(one, trace.actor)]
        yield {
            "run": export.digest[:12],
            "seed": str(export.header.seed),
            **trace.model_dump(mode="json"),
            **{key: getattr(trace, key) for key in ("with_instinct", "stood_in", "step")},
            "parsed": None if trace.parsed is None else orjson.dumps(trace.parsed).decode(),
            "investigation": _beats(events, "investigation"),
            "relationship": _beats(own, "relationship"),
        }


def _names(event: dict[str, Any], creature: str) -> bool:
    return any(
        creature in fact if isinstance(fact, list | tuple) else fact == creature
        for fact in event.values()
    )


def _beats(events: Sequence[dict[str, Any]], kind: str) -> list[dict[str, str]]:
    beats = []
    for event in events:
        if event["type"] in BEATS[kind]:
            facts = {k: v for k, v in event.items() if k not in ("seq", "turn", "type")}
            beats.append({"type": event["type"], "facts": orjson.dumps(facts).decode()})
    return beats
