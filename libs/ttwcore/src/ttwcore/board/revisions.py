"""Nothing is frozen: deciding again, disputing and editing finished work."""

from ttwcore._options import near_option
from ttwcore.board import progress
from ttwcore.board.commands import DecideAgain, DisputeNode, EditOutput, ReportCheck
from ttwcore.board.graph import Node
from ttwcore.board.state import CheckOutcome, ChosenOption, Output
from ttwcore.board.table import BoardTable
from ttwcore.contracts.base import BadInput, Refusal, plain_line
from ttwcore.contracts.board import Answer, Phase
from ttwcore.contracts.board_jobs import Packet
from ttwcore.contracts.events.board import (
    CheckPassedEvent,
    DecidedAheadEvent,
    DecidedEvent,
    OutputEditedEvent,
)


def finished_work(table: BoardTable, node: Node, verb: str) -> Output:
    here = table.peek(node.id)
    if here.attempt:
        raise Refusal(f"{here.attempt.unit} is on {node.id}; wait for it, or release it")
    if here.output is None:
        raise Refusal(f"{node.id} has not been completed, so there is nothing to {verb}")
    return here.output


def _current_work(table: BoardTable, node: Node, verb: str) -> Output:
    """The output, to be changed."""
    finished_work(table, node, verb)
    here = table.hex(node.id)
    if here.stale:
        raise Refusal(f"{node.id} is stale, because {here.stale}; have it worked again first")
    assert here.output is not None
    return here.output


def option_named(node: Node, answer: Answer) -> str:
    for option in node.options:
        if answer.choice.casefold() in map(str.casefold, (option.name, *option.aliases)):
            return option.name
    names = {name: one.name for one in node.options for name in (one.name, *one.aliases)}
    near = near_option(answer.choice, names)
    written = plain_line(answer.choice, 120)
    if answer.write_in and written and not (near and answer.unless_near):
        return written
    fault = f"choice: {answer.choice!r} is not one of {', '.join(one.name for one in node.options)}"
    offer = f"; did you mean {names[near]}?" if near else "."
    if answer.write_in:
        raise BadInput(fault + offer)
    raise BadInput(f'{fault}{offer} To decide on it anyway, add "write_in": true')


def decide(table: BoardTable, node: Node, choice: str, advice: str | None) -> None:
    """Records a decision. If it differs from the last, all that follows from it is unsettled."""
    earlier = table.state.decisions.get(node.id)
    table.state.decisions[node.id] = ChosenOption(choice=choice, advice=advice)
    table.hex(node.id).decided_ahead = None
    table.hex(node.id).next_ticket()
    table.emit(DecidedEvent, node=node.id, choice=choice, rejected=tuple(table.rejected(node.id)))
    if earlier is None or earlier.choice == choice:
        return
    for name in table.graph.downstream(node.id):
        after = table.graph.nodes[name]
        progress.ask_curator(table, after)
        progress.unsettle(table, after, f"the decision on {node.id} changed to {choice}")


def decide_again(table: BoardTable, command: DecideAgain) -> None:
    node = table.graph.node(command.node)
    if node.phase is not Phase.DEFINE:
        raise Refusal(f"{node.id} is a {node.phase} node, and only a define node is decided")
    here, choice = table.hex(node.id), option_named(node, command)
    if here.depth and not here.attempt:
        here.dispute = None
        return decide(table, node, choice, table.state.decisions[node.id].advice)
    here.decided_ahead = choice
    here.next_ticket()
    return table.emit(DecidedAheadEvent, node=node.id, choice=choice)


def dispute_node(table: BoardTable, command: DisputeNode) -> None:
    progress.dispute(table, table.graph.node(command.node), command.reason)


def edit_output(table: BoardTable, command: EditOutput) -> None:
    node = table.graph.node(command.node)
    output = _current_work(table, node, "edit")
    secrets = tuple(sorted({key for packet in output.written for key in packet.secrets}))
    written = dict(command.written)
    output.written = [Packet(origin=node.id, kind="stored", secrets=secrets, **written)]
    output.artifact = command.files.get(node.artifact, command.text) if node.artifact else None
    output.files, output.check = dict(command.files), None
    output.edited, output.instinct, output.notes = True, False, []
    here = table.hex(node.id)
    here.dispute = None
    here.next_ticket()
    table.emit(OutputEditedEvent, node=node.id)
    progress.pass_on(table, node, f"{node.id} was edited")


def report_check(table: BoardTable, report: ReportCheck) -> None:
    """A failure disputes the node, so the unit that works it next is told what went wrong."""
    node = table.graph.node(report.node)
    if node.check is None:
        raise Refusal(f"{node.id} has no check")
    output, here = _current_work(table, node, "check"), table.hex(node.id)
    if report.revision != here.revision:
        raise Refusal(f"{node.id} has changed since its files were read; check it again")
    if here.failed_its_check:
        here.dispute = None
    output.check = CheckOutcome(command=node.check, failure=report.failure)
    if report.failure:
        return progress.dispute(table, node, report.failure)
    here.next_ticket()
    return table.emit(CheckPassedEvent, node=node.id)
