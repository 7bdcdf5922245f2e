"""Cuts a creature's view from the world. Whatever is not named here, no model can learn."""

from collections.abc import Sequence

from ttwcore.contracts.creature import MARKET_SITUATIONS, STANCES, CreatureView, Offer, Voice
from ttwcore.contracts.moves import AnyMove, targets
from ttwcore.wood import moves
from ttwcore.wood._intrigue import approaches, phases
from ttwcore.wood._talk import chatter
from ttwcore.wood.court import heron
from ttwcore.wood.market import living, trading
from ttwcore.wood.society import feelings, pacts, social
from ttwcore.wood.table import Table


def creature_views(table: Table) -> dict[str, CreatureView]:
    return {name: _view(table, name) for name in table.present()}


def _view(table: Table, name: str) -> CreatureView:
    world, rules = table.world, table.rules.creatures[name]
    creature, lacks = world.creatures[name], living.lacks(table, name)
    put = (move for move in world.proposals if name in targets(move))
    asked = [_offer(table, move, name) for move in put]
    offers = tuple(offer for offer in (*asked, heron.summons(table, name)) if offer)
    socials = social.acts(table, name)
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
        buys=trading.buy_lots(table, name, lacks),
        sells=trading.sell_lots(table, name),
        offers=(*offers, *phases.offers(table, name)),
        socials=socials,
        needs=table.rules.needs,
        voice=_voice(table, name, offers, socials),
        insight=phases.insight(table, name),
        lately=chatter.lately(table, name),
    )


def _offer(table: Table, move: AnyMove, name: str) -> Offer | None:
    offer = moves.rule_for(move).offer(table, move, name)
    return offer and approaches.with_a_counter(table, move, offer)


def _voice(table: Table, name: str, offers: Sequence[Offer], socials: Sequence[str]) -> Voice:
    """Only the lines that this turn could call for, since a view travels in every job."""
    voice = table.rules.voices.get(name, {})
    answers = [f"{offer.topic}_{answer}" for offer in offers for answer in offer.answers]
    situations = answers or [*MARKET_SITUATIONS, *(act.partition(":")[0] for act in socials)]
    situations += STANCES * bool(table.rules.talk)
    return {situation: voice[situation] for situation in situations if situation in voice}
