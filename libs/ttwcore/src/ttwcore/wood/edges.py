"""What the board can do to the wood: the three rewards, and the evidence on a trail."""

from ttwcore.contracts.creature import OMEN, Hunch
from ttwcore.wood import legends
from ttwcore.wood._intrigue import claims
from ttwcore.wood.court import heat
from ttwcore.wood.table import Table

MAX_DISCOUNT = 80


def grant_foresight(table: Table, creature: str, cards: int) -> None:
    """Shows the Patron the next unseen cards. The creature that found them learns the first."""
    due: int | None = table.world.turn
    for found in range(cards):
        while due is not None and (due == table.world.turn or due in table.patron.foreseen):
            due = legends.next_due(table.terms, due)
        if due is None:
            return
        legends.foresee(table, due)
        if found == 0:
            legend = table.rules.legends[legends.card(table.terms, due)]
            reader = table.world.creatures[creature]
            reader.hunch = Hunch(good=legend.good, rising=legend.rising, due=due)
            reader.hunch_is_card = True
            seen = claims.the_truth(table, OMEN, due).model_copy(update={"odds": claims.SURE})
            claims.hear(table, creature, seen)


def grant_discount(table: Table, percent: int) -> None:
    """Cheaper whispers, shorts, bribes and brokering, for the rest of the story."""
    table.patron.discount = min(MAX_DISCOUNT, table.patron.discount + percent)


def grant_cooling(table: Table, amount: int) -> None:
    heat.warm(table, -amount, "board")


def incriminate(table: Table, creature: str, passage: str, warmth: int, weight: int) -> None:
    """A creature has read something that it could tell the Heron. Testimony cites `passage`."""
    heat.record(table, heat.PAPERS, warmth, weight=weight, about=passage, witness=creature)
