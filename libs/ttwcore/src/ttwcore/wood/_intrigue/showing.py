"""The intrigue's part of the Patron's view. Before the ending it reads no secret but stakes."""

from collections.abc import Sequence
from typing import Any

from ttwcore.contracts.moves import AnyMove
from ttwcore.contracts.names import PATRON
from ttwcore.wood._intrigue import agendas, approaches, claims, epilogue, partnerships
from ttwcore.wood.table import Table


def dossier(table: Table, name: str) -> dict[str, Any] | None:
    if (seen := table.world.intrigue) is None:
        return None
    file = seen.files[name]
    return {
        "record": dict(seen.records[name]),
        "clues": file.clues,
        "suspicions": file.suspicions,
        "guess": file.guess,
        "agenda": file.agenda,
        "staked": claims.staked_by(table, name),
    }


def to_the_patron(table: Table, queued: Sequence[AnyMove]) -> dict[str, Any]:
    if (seen := table.world.intrigue) is None:
        return {}
    return {
        "approaches": [approaches.as_seen(table, one, queued) for one in seen.approaches],
        "bought_tips": seen.bought,
        "partnerships": [
            {
                "creature": deal.keeper,
                "amount": deal.amount,
                "promised": partnerships.promised(deal),
                "due": deal.due,
            }
            for deal in seen.partnerships
            if deal.partner == PATRON
        ],
        "record": dict(seen.records[PATRON]),
        "hexes_to_secret": agendas.hexes_to_secret(table),
        "agendas": epilogue.unmasked(table) if table.world.ending else {},
    }
