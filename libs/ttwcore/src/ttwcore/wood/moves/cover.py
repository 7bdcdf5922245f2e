"""Covering: closing a short, or selling a corner before its time."""

from ttwcore.contracts.desk import Desk
from ttwcore.contracts.moves import Cost, Cover
from ttwcore.wood.moves import controls, corner, short
from ttwcore.wood.moves.rule import MoveRule, Outlook
from ttwcore.wood.table import Table


class CoverRule(MoveRule[Cover]):
    section = "short"

    def cost(self, table: Table, move: Cover) -> Cost:
        if move.good in table.world.hoards:
            return Cost(heat=corner.heat_on_selling(table, move.good))
        if move.good in table.world.shorts:
            return Cost(heat=short.heat_on_closing(table, move.good))
        return Cost()

    def obstacle(self, table: Table, move: Cover, turn: int) -> str | None:
        if move.good not in table.world.shorts and move.good not in table.world.hoards:
            return f"good: you have no short or corner on {move.good} to cover"
        return None

    def outlook(self, table: Table, move: Cover) -> Outlook:
        if hoard := table.world.hoards.get(move.good):
            fetched = corner.fetches(table, move.good)
            warmth = corner.heat_on_selling(table, move.good)
            risk = f"{warmth} heat, for the gain." if warmth else "None."
            gain = corner.gain_on_selling(table, move.good)
            outcome = (
                f"you gain {gain} after the keeper's share" if gain > 0 else f"you lose {-gain}"
            )
            return f"The hoard sells for {fetched}. It cost {hoard.cost}, so {outcome}.", risk
        gain, risk = short.profit(table, move.good), "None."
        if warmth := short.heat_on_closing(table, move.good):
            maker = table.maker(move.good)
            risk = f"{warmth} heat" + (f", and {maker.title()} will resent it." if maker else ".")
        return f"The short closes {abs(gain)} {'up' if gain >= 0 else 'down'}.", risk

    def play(self, table: Table, move: Cover, cost: Cost) -> None:
        if move.good in table.world.hoards:
            corner.sell(table, move.good)
        else:
            short.close(table, move.good, "cover")

    def desk(self, table: Table, free: int) -> Desk:
        held = [*table.world.shorts, *table.world.hoards]
        return Desk(
            pitch="Close a short or sell a corner.",
            draft=Cover(good=held[0] if held else next(iter(table.rules.goods))),
            controls=(controls.good(held),),
            listed=False,
        )
