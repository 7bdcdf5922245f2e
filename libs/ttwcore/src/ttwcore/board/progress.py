"""How a hex moves from stage to stage, and what its finishing sets off downstream."""

from ttwcore.board.access import hand_over, may_pull
from ttwcore.board.graph import Node
from ttwcore.board.state import Attempt, FailedAttempt, Output, Route
from ttwcore.board.table import BoardTable
from ttwcore.contracts.board import Phase, Stage
from ttwcore.contracts.events.board import (
    HexCompletedEvent,
    HexDisputedEvent,
    HexLeftEvent,
    HexUnlockedEvent,
    PauseOpenedEvent,
    WorkStartedEvent,
)

OVERTAKEN = "while this was being worked; assign it again"
SUCCESSORS = {
    Stage.CURATING: {Stage.PAUSED, Stage.WORKING},
    Stage.PAUSED: {Stage.CURATING, Stage.PAUSED, Stage.WORKING},
    Stage.WORKING: {Stage.DECIDING},
    Stage.DECIDING: set(),
}


def advance(table: BoardTable, node: Node, attempt: Attempt, stage: Stage) -> None:
    assert stage in SUCCESSORS[attempt.stage], f"{attempt.stage} cannot lead to {stage}"
    attempt.stage, attempt.ticket = stage, table.hex(node.id).next_ticket()
    if stage is Stage.WORKING:
        hand_over(table, node, attempt)
        table.emit(WorkStartedEvent, node=node.id, unit=attempt.unit)
    elif stage is not Stage.CURATING:
        table.emit(PauseOpenedEvent, node=node.id, unit=attempt.unit, pause=pause_id(node, attempt))


def pause_id(node: Node, attempt: Attempt) -> str:
    return f"{node.id}-{attempt.ticket}"


def go_on_if_routed(table: BoardTable, node: Node) -> None:
    """Moves a waiting unit on, once every edge into its hex carries something."""
    attempt = table.hex(node.id).attempt
    if attempt is None or attempt.stage is not Stage.CURATING:
        return
    # From the end, since edges are curated in order.
    if any(table.routed(node, edge) is None for edge in reversed(node.context)):
        return
    if node.phase is Phase.SYNTH:
        kept = [packet for edge in node.context for packet in table.routed(node, edge) or ()]
        selections = (route.selection for _, route in sorted(table.hex(node.id).routes.items()))
        notes = [note for selection in selections if selection for note in selection.notes]
        complete(table, node, attempt, Output(unit=attempt.unit, written=kept, notes=notes))
    elif attempt.proceed:
        # Nobody is asked, so the unit reads what the last one was allowed to.
        last = table.peek(node.id).output
        attempt.pulled_full = bool(
            last and last.pulled_full and may_pull(table, node, attempt.unit)
        )
        advance(table, node, attempt, Stage.WORKING)
    else:
        advance(table, node, attempt, Stage.PAUSED if node.context else Stage.WORKING)


def ask_curator(table: BoardTable, node: Node, origin: str | None = None) -> None:
    """Curates again what reaches an unlocked node, from `origin` or from everywhere."""
    if table.missing(node):
        return
    for edge in node.context:
        if node.curates(edge) and origin in (None, edge.origin):
            here = table.hex(node.id)
            here.routes[edge.origin] = Route(ticket=here.next_ticket())


def unlock(table: BoardTable, node: Node) -> None:
    table.emit(HexUnlockedEvent, node=node.id)
    ask_curator(table, node)


def leave(table: BoardTable, node: Node, failure: str | None = None) -> None:
    """Takes the unit off a hex without a result. What it has read stays on its trail."""
    here = table.hex(node.id)
    if here.attempt is None:
        return
    attempt, unit = here.attempt, here.attempt.unit
    if failure:
        here.failed = FailedAttempt(unit=unit, redo=attempt.redo, feedback=attempt.feedback)
    here.attempt, here.failure = None, failure
    table.unit(unit).node = None
    here.next_ticket()
    table.emit(HexLeftEvent, node=node.id, unit=unit, failure=failure)


def complete(table: BoardTable, node: Node, attempt: Attempt, output: Output) -> None:
    here = table.hex(node.id)
    locked = [after for after in table.graph.dependents[node.id] if table.missing(after)]
    overturned = here.output is not None and attempt.replaces
    here.depth += 0 if attempt.redo and here.depth else 1
    here.output, here.attempt, here.failure, here.stale = output, None, None, None
    if here.dispute == attempt.dispute:
        here.dispute = None
    table.unit(attempt.unit).node = None
    here.next_ticket()
    table.emit(
        HexCompletedEvent,
        node=node.id,
        title=node.title,
        unit=attempt.unit,
        status=table.status(node).value,
        instinct=output.instinct,
    )
    pass_on(table, node, f"{node.id} was worked again" if overturned else None)
    for after in locked:
        if not table.missing(after):
            unlock(table, after)


def pass_on(table: BoardTable, node: Node, overturned: str | None) -> None:
    """Routes a new output. If it overturns the last, work that read the last is disputed."""
    for reader, _ in table.graph.readers(node.id):
        if table.peek(reader.id).revision:
            ask_curator(table, reader, node.id)
            unsettle(table, reader, overturned)


def unsettle(table: BoardTable, node: Node, reason: str | None) -> None:
    """What reaches this node has changed. With a `reason`, what it made of the old is suspect."""
    if node.id not in table.state.hexes:
        return
    here = table.hex(node.id)
    attempt = here.attempt
    if attempt and attempt.stage is Stage.PAUSED:
        attempt.summary_shown = False
        advance(table, node, attempt, Stage.CURATING)
        go_on_if_routed(table, node)
    elif attempt and reason and attempt.stage is not Stage.CURATING:
        leave(table, node, f"{reason} {OVERTAKEN}")
    if reason and here.output and not here.stale:
        dispute(table, node, reason)
        if here.attempt:
            # The unit has read nothing yet, so its work will rest on what is new.
            here.attempt.dispute = reason


def dispute(table: BoardTable, node: Node, reason: str) -> None:
    here = table.hex(node.id)
    here.dispute = reason
    here.next_ticket()
    table.emit(HexDisputedEvent, node=node.id, reason=reason)
