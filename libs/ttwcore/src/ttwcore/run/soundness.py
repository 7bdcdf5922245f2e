"""Checks that an export from outside is whole, before a server takes it in."""

from itertools import pairwise

from pydantic import ValidationError

from ttwcore.board.view import Lens, wanted_texts
from ttwcore.contracts.base import BadInput
from ttwcore.contracts.chat import Trace
from ttwcore.run.export import Checkpoint, Export, replay
from ttwcore.run.header import FORMAT_VERSION, RULES_VERSION, Setup
from ttwcore.run.inputs import CloseTurn, OpenTurn
from ttwcore.run.state import RunState, Snapshot, board_of


def check_format(found: object) -> None:
    if not isinstance(found, int) or found < 1:
        raise BadInput("format: is missing, so this is not an exported run")
    if found > FORMAT_VERSION:
        raise BadInput(
            f"format: is {found}, and this release reads up to {FORMAT_VERSION}; upgrade"
        )


def check_sound(setup: Setup, export: Export) -> None:
    """A run of these rules must replay. One of later rules is taken as it stands."""
    check_format(export.format)
    try:
        state = RunState(setup, Snapshot.model_validate(export.snapshot))
        turns = [Snapshot.model_validate(point.snapshot).turn for point in export.checkpoints]
        for row in export.trace_rows():
            Trace.model_validate(row)
    except (ValidationError, LookupError, TypeError) as error:
        raise BadInput(
            "a snapshot or trace in the export is damaged; export the run again"
        ) from error
    if turns != list(range(state.snapshot.turn + 1)):
        raise BadInput("checkpoints: a turn is missing; export the run again")
    _check_marks(export)
    named = wanted_texts(board_of(setup, state.snapshot), Lens("", {}))
    if missing := set(named) - export.texts.keys():
        raise BadInput(f"texts: {len(missing)} of the board's are missing; export the run again")
    if export.header.rules > RULES_VERSION:
        return
    if state.digest != export.digest:
        raise BadInput("snapshot: does not match the digest; export the run again")
    if mismatch := replay(setup, export).mismatch:
        raise BadInput(f"the export does not replay: {mismatch}")


def _check_marks(export: Export) -> None:
    """A fork cuts both logs where a checkpoint says."""

    def holds_its_turn(before: Checkpoint, point: Checkpoint) -> bool:
        inputs = export.inputs[before.inputs : point.inputs]
        events = export.events[before.events : point.events]
        played = [one.turn for one in inputs if isinstance(one, OpenTurn | CloseTurn)]
        closed = [one.get("turn") for one in events if one.get("type") == "turn_closed"]
        return (played, closed) == ([point.turn] * 2, [point.turn])

    last = export.checkpoints[-1]
    within = last.inputs <= len(export.inputs) and last.events <= len(export.events)
    if not (within and all(holds_its_turn(*pair) for pair in pairwise(export.checkpoints))):
        raise BadInput("checkpoints: they do not fit the logs; export the run again")
