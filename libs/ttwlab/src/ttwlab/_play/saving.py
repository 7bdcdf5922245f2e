"""A story that was played in this process, as an export."""

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ttwcore.contracts.base import BadInput, text_ref
from ttwcore.contracts.chat import Trace
from ttwcore.run.export import Checkpoint, Export, with_refs
from ttwcore.run.header import FORMAT_VERSION
from ttwcore.run.inputs import CloseTurn
from ttwcore.run.state import RunState
from ttwcore.run.step import apply, begin
from ttwlab.story import Story


def as_export(story: Story, traces: Sequence[Trace], cast: Mapping[str, str]) -> Export:
    """It is played again for its checkpoints, which would slow every story that is not saved."""
    setup = story.state.setup
    header = setup.header.model_copy(update={"cast": dict(cast), "board": setup.board})
    state, events = begin(setup := replace(setup, header=header))
    snapshot = state.snapshot

    def checkpoint(inputs: int) -> Checkpoint:
        whole = snapshot.model_dump(mode="json")
        return Checkpoint(turn=snapshot.turn, inputs=inputs, events=len(events), snapshot=whole)

    checkpoints = [checkpoint(0)]
    for count, entry in enumerate(story.inputs, 1):
        events += apply(setup, snapshot, entry)
        if isinstance(entry, CloseTurn):
            checkpoints.append(checkpoint(count))
    prompts = (message.content for trace in traces for message in trace.messages)
    return Export(
        format=FORMAT_VERSION,
        header=header,
        digest=RunState(setup, snapshot).digest,
        inputs=tuple(story.inputs),
        events=tuple({"seq": seq, **event.flat()} for seq, event in enumerate(events, 1)),
        snapshot=snapshot.model_dump(mode="json"),
        checkpoints=tuple(checkpoints),
        traces=tuple(map(with_refs, traces)),
        narration=(),
        texts=story.texts | {text_ref(text): text for text in prompts},
    )


def write_whole(file: Path, text: str) -> None:
    """Replaces the file in one step, so that a kill leaves the old one or the new."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".") as folder:
            draft = Path(folder, "draft")
            draft.write_text(text, encoding="utf-8")
            draft.replace(file)
    except OSError as error:
        raise BadInput(f"{file} cannot be written ({error.strerror})") from error
