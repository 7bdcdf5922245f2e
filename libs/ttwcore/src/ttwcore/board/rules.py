"""The board's one entry point: a command changes the table, or is turned down."""

from typing import assert_never

from ttwcore.board import commands, progress
from ttwcore.board.access import change_access
from ttwcore.board.entering import answer, enter, release
from ttwcore.board.results import deliver
from ttwcore.board.revisions import decide_again, dispute_node, edit_output, finished_work
from ttwcore.board.state import Attempt
from ttwcore.board.table import BoardTable


def apply(table: BoardTable, command: commands.Command) -> None:
    """Raises `Refusal` or `BadInput`, after which the caller discards the state."""
    match command:
        case commands.Assign():
            enter(table, table.graph.node(command.node), Attempt(unit=command.unit))
        case commands.RedoWork():
            node = table.graph.node(command.node)
            last = finished_work(table, node, "redo")
            unit = command.unit or last.unit
            enter(table, node, Attempt(unit=unit, redo=True, feedback=command.feedback))
        case commands.Release():
            release(table, command.unit)
        case commands.AnswerPause():
            answer(table, command)
        case commands.DecideAgain():
            decide_again(table, command)
        case commands.DisputeNode():
            dispute_node(table, command)
        case commands.EditOutput():
            edit_output(table, command)
        case commands.ChangeAccess():
            change_access(table, command)
        case commands.Deliver():
            deliver(table, command)
        case _:
            assert_never(command)


def open_chapter(table: BoardTable, chapter: int) -> None:
    """Unlocks the hexes that waited for nothing but this chapter."""
    if (earlier := table.state.chapter) >= chapter:
        return
    table.state.chapter = chapter
    for node in map(table.graph.nodes.__getitem__, table.graph.order):
        if earlier < (node.chapter or 0) <= chapter and not table.missing(node):
            progress.unlock(table, node)
