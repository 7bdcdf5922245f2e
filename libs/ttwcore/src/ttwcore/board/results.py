"""What comes back from units and from the curator."""

from ttwcore.board import progress
from ttwcore.board.commands import Deliver
from ttwcore.board.graph import Node
from ttwcore.board.revisions import decide
from ttwcore.board.state import Attempt, Output, Route
from ttwcore.board.table import BoardTable
from ttwcore.contracts.base import Refusal
from ttwcore.contracts.board import Phase, Stage
from ttwcore.contracts.board_jobs import Failure, Packet, Selection, Stored, Work
from ttwcore.contracts.events.board import ContextCuratedEvent, CurationFailedEvent


def deliver(table: BoardTable, delivery: Deliver) -> None:
    node, result = table.graph.node(delivery.node), delivery.result
    here = table.peek(node.id)
    for origin, route in here.routes.items():
        if (route.ticket, route.state) == (delivery.ticket, "pending"):
            return _curated(table, node, origin, route, result)
    attempt = table.hex(node.id).attempt if here.attempt else None
    if not attempt or (attempt.ticket, attempt.stage) != (delivery.ticket, Stage.WORKING):
        raise Refusal(f"{node.id} has changed since this job was sent, so its result is stale")
    if not isinstance(result, Work):
        return progress.leave(table, node, _reason(result))
    if node.phase is not Phase.DEFINE:
        return finish(table, node, attempt, result)
    if choice := here.decided_ahead:
        decide(table, node, choice, result.advice)
        return finish(table, node, attempt, result)
    attempt.advice = result
    return progress.advance(table, node, attempt, Stage.DECIDING)


def _reason(result: Work | Selection | Failure) -> str:
    return result.reason if isinstance(result, Failure) else "the reply was for another kind of job"


def _curated(
    table: BoardTable, node: Node, origin: str, route: Route, result: Work | Selection | Failure
) -> None:
    here = table.hex(node.id)
    here.next_ticket()
    if isinstance(result, Selection):
        here.routes[origin] = Route(state="ready", ticket=route.ticket, selection=result)
        kept, dropped = result.kept.count, result.dropped
        table.emit(ContextCuratedEvent, node=node.id, origin=origin, kept=kept, dropped=dropped)
        progress.go_on_if_routed(table, node)
        return
    here.routes[origin] = route.model_copy(update={"state": "failed"})
    failure = f"curating {origin} failed: {_reason(result)}"
    table.emit(CurationFailedEvent, node=node.id, origin=origin, failure=failure)
    if here.attempt and here.attempt.stage is Stage.CURATING:
        progress.leave(table, node, failure)
    here.failure = failure


def finish(table: BoardTable, node: Node, attempt: Attempt, work: Work) -> None:
    """Makes a unit's work the node's output. Deepening adds to it, and a redo replaces it."""
    here = table.hex(node.id)
    # Whatever a unit writes may repeat the sealed passages that it read.
    read = (packet for handout in attempt.handouts for packet in handout.packets)
    secrets = tuple(sorted({key for packet in read for key in packet.secrets}))

    def packet(stored: Stored) -> Packet:
        return Packet(origin=node.id, kind="stored", secrets=secrets, **dict(stored))

    adds = node.phase in (Phase.RESEARCH, Phase.DESIGN) and not attempt.replaces
    earlier = here.output if adds else None
    output = Output(
        unit=attempt.unit,
        written=[*(earlier.written if earlier else ()), packet(work.written)],
        picked=packet(work.picked) if work.picked else None,
        artifact=work.artifact,
        files=work.files,
        instinct=work.instinct,
        edited=earlier is not None and earlier.edited,
        pulled_full=attempt.pulled_full,
        notes=[*attempt.notes, *work.notes],
    )
    progress.complete(table, node, attempt, output)
