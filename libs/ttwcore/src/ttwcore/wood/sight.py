"""Cuts a creature's view from the world. Whatever is not named here, no model can learn."""

from ttwcore.contracts.creature import CreatureView, Offer
from ttwcore.contracts.moves import AnyMove, Bribe, Broker, Corner, Lend, Whisper, targets
from ttwcore.wood import (
    bribes,
    corners,
    credit,
    feelings,
    heron,
    living,
    market,
    pacts,
    society,
    tips,
)
from ttwcore.wood.table import Table


def creature_views(table: Table) -> dict[str, CreatureView]:
    return {name: _view(table, name) for name in table.present()}


def _view(table: Table, name: str) -> CreatureView:
    world, rules = table.world, table.rules.creatures[name]
    creature, lacks = world.creatures[name], living.lacks(table, name)
    offers = [_offer(table, move, name) for move in world.proposals if name in targets(move)]
    fresh_news = world.last_legend and world.turn % table.rules.legend_every == 1
    return CreatureView(
        name=name,
        title=rules.title,
        temper=rules.temper,
        traits=rules.traits,
        makes=rules.makes,
        turn=world.turn,
        seed=table.draw(2**31, "mind", name),
        winter=table.chapter(world.turn).winter,
        pebbles=world.accounts[name],
        debt=sum(loan.outstanding for loan in world.loans if loan.borrower == name),
        wellbeing=creature.wellbeing,
        stock=creature.stock,
        lacks=lacks,
        prices=table.prices(),
        feelings={other: bond.sentiment for other, bond in creature.bonds.items()},
        memories=feelings.memories(table, name),
        news=table.rules.legends[world.last_legend or ""].title if fresh_news else None,
        hunch=creature.hunch,
        ally=pacts.ally(table, name),
        suitor=creature.suitor,
        buys=market.buy_lots(table, name, lacks),
        sells=market.sell_lots(table, name),
        offers=tuple(offer for offer in (*offers, heron.summons(table, name)) if offer),
        socials=society.acts(table, name),
    )


def _offer(table: Table, move: AnyMove, name: str) -> Offer | None:
    match move:
        case Lend():
            return credit.offer(table, move)
        case Whisper() if tip := tips.tip_to(table, name):
            return tips.offer(table, tip)
        case Bribe():
            return bribes.offer(table, move)
        case Broker():
            return pacts.offer(table, move, name)
        case Corner():
            return corners.offer(table, move)
    return None
