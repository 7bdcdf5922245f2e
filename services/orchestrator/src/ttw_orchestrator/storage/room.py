"""How much one run may hold."""

from ttw_orchestrator.errors import Problem
from ttw_orchestrator.storage.records import Change, Run
from ttwcore.board.commands import Deliver
from ttwcore.run.inputs import AnyInput, CancelMove, CloseTurn, OnBoard, OpenTurn

MB = 1_000_000


class Room:
    """Work that is under way may always finish, so a full run is never left in mid-turn."""

    def __init__(self, most_mb: float, most_commands: int) -> None:
        self._most_mb, self._most_commands = most_mb, most_commands

    def check_size(self, size: int) -> None:
        if size >= self._most_mb * MB:
            limit = f"the limit for a run's size is {self._most_mb:g} MB (TTW_MAX_RUN_MB)"
            raise Problem(409, f"this run holds {size / MB:,.1f} MB, and {limit}; start another")

    def check(self, run: Run, change: Change) -> None:
        if change.inputs and _ends_work(change.inputs[0]):
            return
        if all(isinstance(one, OpenTurn | CancelMove) for one in change.inputs):
            self.check_size(run.size)
        else:
            self.check_command(run)

    def check_command(self, run: Run) -> None:
        self.check_size(run.size)
        if run.state.setup.terms and run.commands >= self._most_commands:
            limit = f"the limit is {self._most_commands:,} moves and other commands between turns"
            raise Problem(409, f"{limit} (TTW_MAX_COMMANDS_PER_TURN); play the turn")


def _ends_work(entry: AnyInput) -> bool:
    return isinstance(entry, CloseTurn) or (
        isinstance(entry, OnBoard) and isinstance(entry.command, Deliver)
    )
