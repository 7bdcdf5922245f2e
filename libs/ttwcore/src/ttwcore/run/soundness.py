"""Checks that an export from outside is whole, before a server takes it in."""

from pydantic import ValidationError

from ttwcore.contracts.base import BadInput
from ttwcore.run.export import Export, replay
from ttwcore.run.header import FORMAT_VERSION, RULES_VERSION, Setup
from ttwcore.run.state import RunState, Snapshot


def check_format(found: object) -> None:
    if not isinstance(found, int) or found < 1:
        raise BadInput("format: is missing, so this is not an exported run")
    if found > FORMAT_VERSION:
        raise BadInput(
            f"format: is {found}, and this release reads up to {FORMAT_VERSION}; upgrade"
        )


def check_sound(setup: Setup, export: Export) -> None:
    """A run of these rules must replay. One of other rules is taken as it stands."""
    check_format(export.format)
    try:
        state = RunState(setup, Snapshot.model_validate(export.snapshot))
        turns = [Snapshot.model_validate(point.snapshot).turn for point in export.checkpoints]
        export.trace_rows()
    except (ValidationError, LookupError, TypeError) as error:
        raise BadInput(
            "a snapshot or trace in the export is damaged; export the run again"
        ) from error
    if turns != list(range(state.snapshot.turn + 1)):
        raise BadInput("checkpoints: a turn is missing; export the run again")
    if export.header.rules != RULES_VERSION:
        return
    if state.digest != export.digest:
        raise BadInput("snapshot: does not match the digest; export the run again")
    if mismatch := replay(setup, export).mismatch:
        raise BadInput(f"the export does not replay: {mismatch}")
