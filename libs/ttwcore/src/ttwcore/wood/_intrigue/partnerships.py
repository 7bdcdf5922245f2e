"""Partnerships: one puts in the pebbles, and the other holds the takings and may keep them."""

from collections.abc import Mapping

from ttwcore.contracts.creature import Offer
from ttwcore.contracts.events.intrigue import PartnershipSettledEvent
from ttwcore.contracts.names import PATRON
from ttwcore.wood._intrigue import records
from ttwcore.wood._intrigue.parts import advance, dealt, holds, known, named, numbers
from ttwcore.wood._intrigue.state import Partnership
from ttwcore.wood._talk import goodwill
from ttwcore.wood.society import feelings
from ttwcore.wood.table import Table
from ttwcore.wood.world import COMMONS

KEEPERS_CUT = 25
"""What an honest keeper earns, in percent of its partner's gain."""


def kept_by(table: Table, creature: str) -> Partnership | None:
    return next((one for one in known(table).partnerships if one.keeper == creature), None)


def promised(deal: Partnership) -> int:
    return deal.amount + deal.amount * deal.interest // 100


def _split(table: Table, deal: Partnership, *, honest: bool) -> tuple[int, int]:
    """The partner's part and the keeper's. Closed early, a venture has earned in proportion."""
    elapsed, term = min(table.now, deal.due) - deal.issued, deal.due - deal.issued
    gain = (promised(deal) - deal.amount) * elapsed // term
    takings = deal.amount + gain + gain * KEEPERS_CUT // 100
    owed = deal.amount + gain
    paid = owed if honest else deal.amount * numbers(table).partnership.cheat_returns // 100
    return paid, takings - paid


def offer(table: Table, creature: str) -> Offer | None:
    deal = kept_by(table, creature)
    if deal is None or deal.due > table.now:
        return None
    (owed, fair), (_, foul) = (_split(table, deal, honest=way) for way in (True, False))
    is_bound = deal.partner == PATRON and holds(table, creature, "partner")
    return Offer(
        topic="takings",
        answers=("share",) if is_bound else ("share", "cheat"),
        amount=foul,
        partner=deal.partner,
        text=f"Your venture is over, and {named(deal.partner)} is owed {owed}. Sharing leaves you "
        f"{fair}. Cheating leaves you {foul}, and goes on your record.",
    )


def settle(table: Table, chosen: Mapping[str, str]) -> None:
    """A partnership whose keeper has left the wood is wound up for it, honestly."""
    for deal in list(known(table).partnerships):
        if deal.keeper in chosen or deal.keeper not in table.present():
            _close(table, deal, honest=chosen.get(deal.keeper) != "cheat")


def wind_up(table: Table) -> None:
    for deal in list(known(table).partnerships):
        _close(table, deal, honest=True)


def _close(table: Table, deal: Partnership, *, honest: bool) -> None:
    known(table).partnerships.remove(deal)
    name, (owed, kept) = deal.keeper, _split(table, deal, honest=honest)
    paid = table.pay(COMMONS, deal.partner, owed)
    table.pay(COMMONS, name, kept)
    table.emit(
        PartnershipSettledEvent,
        creature=name,
        partner=deal.partner,
        amount=deal.amount,
        paid=paid,
        honest=honest,
    )
    outcome = f"paid {paid}" if honest else f"cheated, and paid only {paid}"
    text = f"Took {deal.amount} from {named(deal.partner)} as a partner: {outcome}"
    records.note_deal(table, name, text, held=honest)
    if deal.partner != PATRON:
        feelings.feel(table, deal.partner, "helped" if honest else "betrayed", name)
        return
    dealt(table, name, "shared" if honest else "cheated", abs(paid - deal.amount))
    advance(table, name, "partner")
    goodwill.note_profit(table, name, paid - deal.amount)
    table.note("partnership" if honest else "cheated", name)
