"""A whole run as the bytes that the store holds, and its way to and from an export."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import orjson
from pydantic import TypeAdapter
from pydantic_core import to_json

from ttw_orchestrator.storage.batch import MAX_COUNT
from ttw_orchestrator.storage.records import Opening
from ttw_orchestrator.storage.store import Fields
from ttwcore.contracts.base import Refusal, text_ref
from ttwcore.contracts.chat import counted
from ttwcore.contracts.narration import Narration
from ttwcore.run.export import Checkpoint, Export
from ttwcore.run.header import FORMAT_VERSION, Header, Setup
from ttwcore.run.inputs import AnyInput, Input
from ttwcore.run.state import RunState, Snapshot
from ttwcore.scenarios import load_setup

TRACES_PER_ENTRY = 6
INPUT: TypeAdapter[AnyInput] = TypeAdapter(Input)


def pack(data: bytes) -> bytes:
    return zlib.compress(data, 1)


def is_packed(snapshot: bytes) -> bool:
    """A head's snapshot is JSON, and is packed only if it is large."""
    return not snapshot.startswith(b"{")


def unpacked(snapshot: bytes) -> bytes:
    return zlib.decompress(snapshot) if is_packed(snapshot) else snapshot


@dataclass(frozen=True)
class StoredRun:
    """`keys.py` says what each part holds."""

    head: dict[str, str]
    inputs: list[bytes]
    events: list[bytes]
    marks: list[bytes]
    snapshots: list[bytes]
    traces: list[bytes]
    narration: Fields
    texts: Fields = field(default_factory=dict)
    answers: Fields = field(default_factory=dict)

    @property
    def lists(self) -> dict[str, list[bytes]]:
        names = ("inputs", "events", "marks", "snapshots", "traces")
        return {name: getattr(self, name) for name in names}

    @property
    def hashes(self) -> dict[str, Fields]:
        return {"narration": self.narration, "texts": self.texts, "answers": self.answers}

    @property
    def size(self) -> int:
        parts = (*self.lists.values(), *(one.values() for one in self.hashes.values()))
        return sum(sum(map(len, part)) for part in parts)


def encoded(setup: Setup, export: Export) -> StoredRun:
    starts = range(0, len(export.traces), TRACES_PER_ENTRY)
    entries = (export.traces[start : start + TRACES_PER_ENTRY] for start in starts)
    state = RunState(setup, Snapshot.model_validate(export.snapshot))
    return StoredRun(
        head=_head(state, len(export.inputs), len(export.events), _spent(export.traces)),
        inputs=[entry.model_dump_json().encode() for entry in export.inputs],
        events=[orjson.dumps(event) for event in export.events],
        marks=[b"%d %d" % (point.inputs, point.events) for point in export.checkpoints],
        snapshots=[pack(orjson.dumps(point.snapshot)) for point in export.checkpoints],
        traces=[pack(to_json(rows)) for rows in entries],
        narration={b"%d" % one.turn: one.model_dump_json().encode() for one in export.narration},
        texts={text_ref(text).encode(): text.encode() for text in export.texts.values()},
    )


def decoded(stored: StoredRun) -> tuple[Setup, Export]:
    texts = {ref.decode(): text.decode() for ref, text in sorted(stored.texts.items())}
    setup = load_setup(Header.model_validate_json(stored.head["header"]), texts)
    entries, snapshot = (
        map(Narration.model_validate_json, stored.narration.values()),
        stored.head["snapshot"],
    )
    return setup, Export(
        format=FORMAT_VERSION,
        header=setup.header,
        digest=RunState(setup, Snapshot.model_validate_json(snapshot)).digest,
        inputs=tuple(INPUT.validate_json(entry) for entry in stored.inputs),
        events=tuple(orjson.loads(event) for event in stored.events),
        snapshot=orjson.loads(snapshot),
        checkpoints=tuple(
            _checkpoint(turn, *pair)
            for turn, pair in enumerate(zip(stored.marks, stored.snapshots, strict=True))
        ),
        traces=tuple(row for rows in stored.traces for row in _rows(rows)),
        narration=tuple(sorted(entries, key=lambda one: one.turn)),
        texts=texts,
    )


def exported(stored: StoredRun) -> bytes:
    return decoded(stored)[1].model_dump_json().encode()


def branched(parent: StoredRun, setup: Setup, turn: int) -> StoredRun:
    """The parent as `turn` closed. It needs no replay, so it works under any rules version."""
    if turn >= len(parent.marks):
        raise Refusal(f"turn: the run has reached turn {len(parent.marks) - 1}, not {turn}")
    if setup.terms is None:
        # A workshop has no turns to go back to, so it is copied as it stands.
        kept = {name: parent.head[name] for name in _COUNTS}
        return replace(parent, head=kept | {"header": setup.header.model_dump_json()})
    inputs, events = map(int, parent.marks[turn].split())
    snapshot = Snapshot.model_validate_json(zlib.decompress(parent.snapshots[turn]))
    traces, tokens = [], 0
    for packed in parent.traces if turn else ():
        rows = _rows(packed)
        if earlier := [row for row in rows if row["turn"] <= turn]:
            traces.append(packed if len(earlier) == len(rows) else pack(to_json(earlier)))
            tokens += _spent(earlier)
    return StoredRun(
        head=_head(RunState(setup, snapshot), inputs, events, tokens),
        inputs=parent.inputs[:inputs],
        events=parent.events[:events],
        marks=parent.marks[: turn + 1],
        snapshots=parent.snapshots[: turn + 1],
        traces=traces,
        narration={at: told for at, told in parent.narration.items() if int(at) <= turn},
    )


_COUNTS = ("snapshot", "turn", "finished", "inputs", "events", "tokens", "opening")


def _head(state: RunState, inputs: int, events: int, tokens: int) -> dict[str, str]:
    unowned = Opening(deadline=0, owner="nobody", stand_ins={})
    return {
        "header": state.setup.header.model_dump_json(),
        "snapshot": state.serialised.decode(),
        "turn": str(state.snapshot.turn),
        "finished": str(int(state.finished)),
        "inputs": str(inputs),
        "events": str(events),
        "tokens": str(min(tokens, MAX_COUNT)),
        "opening": unowned.model_dump_json() if state.snapshot.turn_open else "",
    }


def _rows(packed: bytes) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = orjson.loads(zlib.decompress(packed))
    return rows


def _spent(rows: Iterable[dict[str, Any]]) -> int:
    kinds = ("prompt_tokens", "completion_tokens")
    return sum(counted(int(float(row.get(kind, 0)))) for row in rows for kind in kinds)


def _checkpoint(turn: int, mark: bytes, snapshot: bytes) -> Checkpoint:
    inputs, events = map(int, mark.split())
    state = orjson.loads(zlib.decompress(snapshot))
    return Checkpoint(turn=turn, inputs=inputs, events=events, snapshot=state)
