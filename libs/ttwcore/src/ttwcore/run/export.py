"""A whole run in one file, and its replay."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from ttwcore.contracts.base import BadInput, Contract, Refusal, text_ref
from ttwcore.contracts.chat import Trace
from ttwcore.contracts.narration import Narration
from ttwcore.run.header import FORMAT_VERSION, Header, Setup
from ttwcore.run.inputs import Input
from ttwcore.run.state import RunState, Snapshot
from ttwcore.run.step import apply, begin


class Checkpoint(Contract):
    """The run as a turn closed, and how long each of its logs was then."""

    turn: int = Field(ge=0)
    inputs: int = Field(ge=0)
    events: int = Field(ge=0)
    snapshot: dict[str, Any]


class Export(Contract):
    format: int
    header: Header
    digest: str
    inputs: tuple[Input, ...]
    events: tuple[dict[str, Any], ...]
    snapshot: dict[str, Any]
    checkpoints: tuple[Checkpoint, ...]
    traces: tuple[dict[str, Any], ...] = Field(description="Each message names its text's hash.")
    narration: tuple[Narration, ...]
    texts: dict[str, str]

    def trace_rows(self) -> list[dict[str, Any]]:
        """The traces as the API gives them."""
        return [with_texts(row, self.texts) for row in self.traces]


def with_refs(trace: Trace) -> dict[str, Any]:
    """The row as it is stored, with a hash for each message. `with_texts` undoes it."""
    messages = [{"role": one.role, "ref": text_ref(one.content)} for one in trace.messages]
    return trace.model_dump(mode="json") | {"messages": messages}


def with_texts(row: dict[str, Any], texts: dict[str, str]) -> dict[str, Any]:
    messages = [{"role": one["role"], "content": texts[one["ref"]]} for one in row["messages"]]
    return {**row, "messages": messages}


@dataclass(frozen=True)
class Replay:
    state: RunState
    mismatch: str | None
    """Where the replay and the record first part."""


def replay(setup: Setup, export: Export) -> Replay:
    """Applies the recorded inputs from turn 0. It needs no server and no model."""
    state, events = begin(setup)
    snapshot, mismatch = state.snapshot, None
    for number, entry in enumerate(export.inputs, 1):
        try:
            events += apply(setup, snapshot, entry)
        except (Refusal, BadInput) as error:
            mismatch = f"input {number} ({entry.type}) is refused: {error}"
            break
    state = RunState(setup, snapshot)
    for seq, (event, recorded) in enumerate(zip(events, export.events, strict=False), 1):
        if {"seq": seq, **event.flat()} != recorded:
            return Replay(state, f"event {seq} ({event.type}, turn {event.turn}) differs")
    if mismatch is None and state.digest != export.digest:
        mismatch = f"the file records the digest {export.digest}"
    if mismatch is None and len(events) != len(export.events):
        mismatch = f"the file holds {len(export.events)} events, and the replay {len(events)}"
    if mismatch is None and any(text_ref(text) != ref for ref, text in export.texts.items()):
        mismatch = "a text does not match its hash"
    return Replay(state, mismatch)


def unplayed(setup: Setup, texts: Iterable[str] = ()) -> Export:
    """A new run, at turn 0."""
    state, events = begin(setup)
    snapshot = state.snapshot.model_dump(mode="json")
    return Export(
        format=FORMAT_VERSION,
        header=setup.header,
        digest=state.digest,
        inputs=(),
        events=tuple({"seq": seq, **event.flat()} for seq, event in enumerate(events, 1)),
        snapshot=snapshot,
        checkpoints=(Checkpoint(turn=0, inputs=0, events=len(events), snapshot=snapshot),),
        traces=(),
        narration=(),
        texts={text_ref(text): text for text in texts},
    )


def branch(parent: Export, setup: Setup, turn: int) -> Export:
    """The parent as `turn` closed. It needs no replay, so it works under any rules version."""
    if turn >= len(parent.checkpoints):
        raise Refusal(f"turn: the run has reached turn {len(parent.checkpoints) - 1}, not {turn}")
    if setup.terms is None:
        # A workshop has no turns to go back to, so it is copied as it stands.
        return parent.model_copy(update={"header": setup.header})
    point = parent.checkpoints[turn]
    return parent.model_copy(
        update={
            "header": setup.header,
            "digest": RunState(setup, Snapshot.model_validate(point.snapshot)).digest,
            "inputs": parent.inputs[: point.inputs],
            "events": parent.events[: point.events],
            "snapshot": point.snapshot,
            "checkpoints": parent.checkpoints[: turn + 1],
            "traces": tuple(row for row in parent.traces if turn and row["turn"] <= turn),
            "narration": tuple(told for told in parent.narration if told.turn <= turn),
        }
    )
