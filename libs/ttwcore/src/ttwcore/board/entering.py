"""Units enter and leave hexes, and the player answers their pauses."""

from ttwcore.board import progress
from ttwcore.board.access import furnish, may_pull
from ttwcore.board.commands import AnswerPause
from ttwcore.board.graph import Node
from ttwcore.board.results import finish
from ttwcore.board.revisions import decide, option_named
from ttwcore.board.state import Attempt
from ttwcore.board.table import BoardTable
from ttwcore.contracts.base import BadInput, Refusal, plain_line
from ttwcore.contracts.board import Choice, Phase, Stage
from ttwcore.contracts.events.board import HexEnteredEvent, PauseAnsweredEvent


def enter(table: BoardTable, node: Node, attempt: Attempt) -> None:
    """The only way onto a hex."""
    table.graph.unit(attempt.unit)
    if missing := table.missing(node):
        unmet = (f"{name} (deepened)" if node.requires.get(name) == 2 else name for name in missing)
        raise Refusal(f"{node.id} is locked; it still needs {', '.join(unmet)}")
    here, unit = table.hex(node.id), table.unit(attempt.unit)
    if here.attempt:
        raise Refusal(f"{here.attempt.unit} already stands on {node.id}, and a hex holds one unit")
    if unit.node:
        raise Refusal(f"{attempt.unit} is busy on {unit.node}; wait for it, or release it")
    for edge in node.context if table.graph.played else ():
        output = table.peek(edge.origin).output
        if output and output.unit == attempt.unit:
            raise Refusal(f"{attempt.unit} worked {edge.origin}, so {node.id} needs someone else")

    here.attempt, here.failure, unit.node = attempt, None, node.id
    attempt.dispute, here.failed = here.dispute, None
    attempt.redo |= here.stale is not None
    here.next_ticket()
    table.emit(HexEnteredEvent, node=node.id, title=node.title, unit=attempt.unit)
    if node.phase is not Phase.SYNTH:
        furnish(table, node, attempt.unit)
    elif here.output:
        progress.ask_curator(table, node)
    for origin in [origin for origin, route in here.routes.items() if route.state == "failed"]:
        progress.ask_curator(table, node, origin)
    progress.go_on_if_routed(table, node)


def release(table: BoardTable, name: str) -> None:
    table.graph.unit(name)
    standing = table.unit(name).node
    if standing is None:
        raise Refusal(f"{name} stands on no hex")
    progress.leave(table, table.graph.nodes[standing])


def pause_options(table: BoardTable, node: Node, attempt: Attempt) -> list[str]:
    if attempt.stage is Stage.DECIDING:
        return [option.name for option in node.options]
    allowed = may_pull(table, node, attempt.unit)
    return [choice.value for choice in Choice if allowed or choice is not Choice.PULL_FULL]


def answer(table: BoardTable, given: AnswerPause) -> None:
    paused = table.attempts(Stage.PAUSED, Stage.DECIDING)
    found = [one for one in paused if progress.pause_id(*one) == given.pause]
    if not found:
        name = plain_line(given.pause, 60)
        raise Refusal(f"the pause {name!r} is not open: it was answered, or it never existed")
    node = found[0][0]
    attempt = table.hex(node.id).attempt
    assert attempt is not None
    if attempt.stage is Stage.DECIDING:
        assert attempt.advice is not None
        choice = option_named(node, given)
        decide(table, node, choice, attempt.advice.advice)
        return finish(table, node, attempt, attempt.advice)

    options = pause_options(table, node, attempt)
    choice = given.choice.lower()
    if choice == Choice.PULL_FULL and choice not in options:
        raise Refusal(f"{attempt.unit}'s access list does not allow the full research on {node.id}")
    if choice not in options:
        raise BadInput(f"choice: {given.choice!r} is not an option; use {', '.join(options)}")
    # What the Patron has a creature read is not for the narrator to tell.
    table.emit(PauseAnsweredEvent, public=not table.graph.played, node=node.id, choice=choice)
    if choice == Choice.SKIP:
        return progress.leave(table, node)
    if choice == Choice.VIEW_SUMMARY:
        attempt.summary_shown = True
        return progress.advance(table, node, attempt, Stage.PAUSED)
    attempt.pulled_full = choice == Choice.PULL_FULL
    return progress.advance(table, node, attempt, Stage.WORKING)
