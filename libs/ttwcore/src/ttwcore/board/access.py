"""Access lists, and the one way onto a trail."""

from ttwcore.board.commands import ChangeAccess
from ttwcore.board.graph import Node, access_key, note
from ttwcore.board.state import Attempt, TrailEntry
from ttwcore.board.table import BoardTable
from ttwcore.contracts.base import Refusal, plain_line
from ttwcore.contracts.board import Method, Via
from ttwcore.contracts.board_jobs import Handout, Packet
from ttwcore.contracts.events.board import AccessGrantedEvent, AccessRevokedEvent


def furnish(table: BoardTable, node: Node, name: str) -> None:
    """A unit that enters a hex gets the keys that its edges allow, less those revoked."""
    unit = table.unit(name)
    keys = {access_key(edge.origin, edge.method) for edge in node.context}
    keys |= {access_key(origin, Method.FULL) for origin in table.graph.pullable(node)}
    unit.context_access = sorted({*unit.context_access, *keys} - {*unit.revoked})


def change_access(table: BoardTable, change: ChangeAccess) -> None:
    table.graph.unit(change.unit)
    key = change.key.strip().lower()
    if key not in table.graph.grantable:
        allowed = plain_line(", ".join(sorted(table.graph.grantable)), 300) or "none"
        raise Refusal(f"the board file gives no access to {change.key!r}; it allows {allowed}")
    unit = table.unit(change.unit)
    granted, revoked = {*unit.context_access} - {key}, {*unit.revoked} - {key}
    (granted if change.do == "grant" else revoked).add(key)
    unit.context_access, unit.revoked = sorted(granted), sorted(revoked)
    event = AccessGrantedEvent if change.do == "grant" else AccessRevokedEvent
    table.emit(event, unit=change.unit, key=key)


def may_pull(table: BoardTable, node: Node, unit: str) -> list[str]:
    keys = set(table.state.units[unit].context_access)
    return [name for name in table.graph.pullable(node) if access_key(name, Method.FULL) in keys]


def hand_over(table: BoardTable, node: Node, attempt: Attempt) -> None:
    """Fixes all that the unit will read for this task, and puts it on the unit's trail."""
    here, unit = table.hex(node.id), table.unit(attempt.unit)
    pulled = may_pull(table, node, attempt.unit) if attempt.pulled_full else []
    notes = list(attempt.notes)
    handed: list[tuple[Via, list[Packet]]] = [(Via.SOURCE, table.graph.papers(node))]
    keys = set(unit.context_access)
    for edge in (edge for edge in node.context if edge.origin not in pulled):
        key = access_key(edge.origin, edge.method)
        if key not in keys:
            notes.append(f"{key} was withheld: it is not on the unit's access list.")
            continue
        handed.append((Via(edge.method), table.routed(node, edge) or []))
        route = here.routes.get(edge.origin)
        notes += route.selection.notes if route and route.selection else ()
    handed += ((Via.PULLED, table.full(origin)) for origin in pulled)
    handed.append((Via.DECISION, [*map(table.decision_note, table.decided_upstream(node))]))
    # A draft that rests on a changed decision would carry the old one back in, and one
    # written from sealed passages would spread them to a unit that never pulled them.
    if here.output and not here.stale and (here.failed_its_check or not here.dispute):
        drafts = (draft for draft in here.output.written if unit.secrets.issuperset(draft.secrets))
        handed.append((Via.DRAFT, list(drafts)))
    attempt.dispute, attempt.notes = here.dispute, notes
    remarks = {"dispute": here.dispute, "feedback": attempt.feedback}
    said = [note(node.id, name, text) for name, text in remarks.items() if text]
    handed.append((Via.FEEDBACK, said))

    attempt.handouts = [Handout(via=via, packets=tuple(some)) for via, some in handed if some]
    read = {(entry.via, entry.packet) for entry in unit.trail if entry.node == node.id}
    unit.trail = unit.trail + [
        TrailEntry(node=node.id, turn=table.turn, via=via, packet=packet)
        for via, packets in handed
        for packet in packets
        if (via, packet) not in read
    ]
