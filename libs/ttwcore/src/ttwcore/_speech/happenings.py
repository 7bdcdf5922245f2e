"""Reads happenings out of events. Only the narrator's events and a creature's own are read."""

from collections.abc import Iterator, Mapping
from typing import Any

from ttwcore.contracts.happening import Happening
from ttwcore.contracts.names import HERON, PATRON

_Row = tuple[str, Any, Any, Any, int]
"""Kind, who, whom, good and amount."""
_DEALS = {"plea": "lent", "partnership": "backed"}
_AGAINST_THE_PATRON = {
    "report": "reported",
    "slander": "slandered",
    "praise": "praised",
    "squeeze": "squeezed",
}
PRIVATE = ("approach_closed", "promise_settled")
"""The events that are not public, but which the creature in them knows of."""


def happenings_in(event: Mapping[str, Any]) -> Iterator[Happening]:
    """`event` is flat, as the API gives it."""
    turn, text = event.get("turn", 0), event.get("text" if "agenda" in event else "title", "")
    for kind, who, whom, good, amount in _rows(event):
        yield Happening(
            turn=turn,
            kind=kind,
            who=who,
            whom=whom,
            good=good,
            amount=amount,
            before=event.get("before", 0),
            text=text,
        )


def _rows(event: Mapping[str, Any]) -> Iterator[_Row]:
    name, good, amount = event.get("creature"), event.get("good"), event.get("amount", 0)
    match event["type"]:
        case "legend":
            yield "rose" if event["rising"] else "fell", event["maker"], None, good, event["price"]
        case "market":
            for one in map(dict, event["trades"]):
                kind = "bought" if one["side"] == "buy" else "sold"
                yield kind, one["creature"], None, one["good"], one["price"]
        case "hardship":
            yield from ((k, one, None, None, 0) for k in ("cold", "hungry") for one in event[k])
        case "loan":
            yield "lent", PATRON, name, None, amount
        case "repayment":
            yield "repaid", name, event["lender"], None, amount
        case "default":
            yield "defaulted", name, event["lender"], None, amount
        case "bet_settled":
            yield "won" if event["gain"] > 0 else "lost", name, None, good, abs(event["gain"])
        case "killing":
            yield "killing", PATRON, event["maker"], good, event["gain"]
        case "margin_call":
            yield "called", PATRON, None, good, event["loss"]
        case "corner_sold":
            kind = "hoard_won" if event["gain"] > 0 else "hoard_lost"
            yield kind, PATRON, name, good, abs(event["gain"])
        case "dump":
            yield "dumped", name, None, good, 0
        case _:
            yield from _of_society(event)
            yield from _of_the_court(event)


def _of_society(event: Mapping[str, Any]) -> Iterator[_Row]:
    name, good, amount = event.get("creature"), event.get("good"), event.get("amount", 0)
    match event["type"]:
        case "betrayal":
            yield "betrayed", name, event["victim"], None, amount
        case "flight":
            yield "fled", name, event["victim"], None, amount
        case "tip_exposed":
            yield "false_tip", PATRON, name, good, 0
        case "claim_settled" if not event["held"]:
            yield "false_tip", name, event["listener"], good, 0
        case "alliance" | "cartel" | "pact_ended" as kind:
            first, second = event["creatures"]
            yield "parted" if kind == "pact_ended" else "allied", first, second, None, 0
        case "partnership_settled" if event["honest"]:
            yield "shared", name, event["partner"], None, event["paid"]
        case "partnership_settled":
            yield "cheated", name, event["partner"], None, amount - event["paid"]
        case "scheme" if not event["accepted"]:
            yield "refused", event["other"], name, None, 0
        case "scheme" if event["kind"] in _DEALS:
            yield _DEALS[event["kind"]], event["other"], name, None, amount
        case "scheme":
            kind = "sold_tip" if event["kind"] == "tip" else "blackmailed"
            yield kind, name, event["other"], None, amount
        case "approach_closed" if event["choice"] == "refuse":
            yield "refused", PATRON, name, None, 0
        case "promise_settled":
            yield "promise_kept" if event["kept"] else "promise_broken", PATRON, name, None, 0
        case "clue":
            yield "clue", name, None, None, 0
        case kind if kind in _AGAINST_THE_PATRON:
            yield _AGAINST_THE_PATRON[kind], name, PATRON, good, 0


def _of_the_court(event: Mapping[str, Any]) -> Iterator[_Row]:
    name = event.get("creature")
    match event["type"]:
        case "investigation":
            yield "investigated", HERON, PATRON, None, 0
        case "testimony":
            spoke = (one for one in map(dict, event["witnesses"]) if one["statement"] == "testify")
            yield from (("testified", one["creature"], PATRON, None, 0) for one in spoke)
        case "evidence":
            yield from (("caught", HERON, one, None, 0) for one in event["caught"])
        case "tampering":
            yield "tampered", PATRON, name, None, 0
        case "recanted":
            yield "recanted", name, None, None, 0
        case "verdict" if event["verdict"] == "acquittal":
            yield "acquitted", HERON, PATRON, None, 0
        case "verdict":
            yield "convicted", HERON, PATRON, None, event["fine"]
        case "exile" if event["cause"] == "bankruptcy":
            yield "bankrupt", name, None, None, 0
        case "exile" if event["cause"] == "verdict":
            yield "exiled", HERON, name, None, 0
        case "return":
            yield "returned", name, None, None, 0
