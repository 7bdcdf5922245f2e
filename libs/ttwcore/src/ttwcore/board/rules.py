"""The board's one entry point: a command changes the table, or is turned down."""

from typing import assert_never

from ttwcore.board import commands, progress
from ttwcore.board.access import change_access
from ttwcore.board.entering import answer, enter, release
from ttwcore.board.graph import Node
from ttwcore.board.results import deliver
from ttwcore.board.revisions import (
    decide_again,
    dispute_node,
    edit_output,
    finished_work,
    report_check,
)
from ttwcore.board.state import Attempt
from ttwcore.board.table import BoardTable
from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.contracts.board import Stage


def apply(table: BoardTable, command: commands.Command) -> None:
    """Raises `Refusal` or `BadInput`, after which the caller discards the state."""
    match command:
        case commands.Assign():
            here = table.peek(command.node)
            again = command.completes_again and bool(here.output and here.dispute)
            _send(table, command, Attempt(unit=command.unit, redo=again))
        case commands.RedoWork():
            unit = command.unit or _unit_for_a_redo(table, table.graph.node(command.node))
            if table.graph.played:
                finished_work(table, table.graph.node(command.node), "redo")
            _send(table, command, Attempt(unit=unit, redo=True, feedback=command.feedback))
        case commands.RetryWork():
            _send(table, command, _repeated(table, command))
        case commands.ReportCheck():
            report_check(table, command)
        case commands.Release():
            release(table, command.unit)
        case commands.AnswerPause():
            answer(table, command)
        case commands.DecideAgain():
            _decide(table, command)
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


def _send(
    table: BoardTable,
    command: commands.Assign | commands.RedoWork | commands.RetryWork,
    attempt: Attempt,
) -> None:
    attempt.instinct, attempt.proceed = command.instinct, command.proceed
    enter(table, table.graph.node(command.node), attempt)


def _unit_for_a_redo(table: BoardTable, node: Node) -> str:
    """Whoever did the work. In a workshop another may stand in, or begin work that was not done."""
    if table.graph.played:
        return finished_work(table, node, "redo").unit
    here, standing = table.peek(node.id), table.state.units
    usual = (here.output and here.output.unit, here.failed and here.failed.unit, node.unit)
    known = [
        name for name in (*usual, *sorted(table.graph.units)) if name and name in table.graph.units
    ]
    return next(
        (name for name in known if not (name in standing and standing[name].node)), known[0]
    )


def _decide(table: BoardTable, command: commands.DecideAgain) -> None:
    """Answers the node's open decision, or else changes the last one or settles the next."""
    node, attempt = table.graph.node(command.node), table.peek(command.node).attempt
    if attempt is None or attempt.stage is not Stage.DECIDING:
        return decide_again(table, command)
    given = command.model_dump(exclude={"do", "node"})
    return answer(table, commands.AnswerPause(pause=progress.pause_id(node, attempt), **given))


def _repeated(table: BoardTable, retry: commands.RetryWork) -> Attempt:
    here = table.peek(table.graph.node(retry.node).id)
    if here.failure is None:
        raise Refusal(f"{retry.node} has not failed, so there is nothing to retry")
    if here.failed:
        return Attempt(**dict(here.failed) | {"unit": retry.unit or here.failed.unit})
    if retry.unit is None:
        raise BadInput(f"unit: none was at work when {retry.node} failed; name one")
    return Attempt(unit=retry.unit, redo=here.output is not None)


def open_chapter(table: BoardTable, chapter: int) -> None:
    """Unlocks the hexes that waited for nothing but this chapter."""
    if (earlier := table.state.chapter) >= chapter:
        return
    table.state.chapter = chapter
    for node in map(table.graph.nodes.__getitem__, table.graph.order):
        if earlier < (node.chapter or 0) <= chapter and not table.missing(node):
            progress.unlock(table, node)
