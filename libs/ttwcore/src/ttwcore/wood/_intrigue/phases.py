"""The intrigue's part in each phase of a turn. All of them do nothing in a story without it."""

from collections.abc import Mapping

from ttwcore.contracts.creature import NONE, Decision, Insight, Offer
from ttwcore.contracts.names import PATRON
from ttwcore.wood._intrigue import agendas, approaches, claims, errands, partnerships, records
from ttwcore.wood._intrigue.parts import numbers
from ttwcore.wood._intrigue.state import Approach
from ttwcore.wood.table import Table

Decisions = Mapping[str, Decision]
Knocks = dict[str, tuple[str, Approach]]


def dawn(table: Table) -> None:
    if table.rules.intrigue:
        claims.send_omens(table)
        errands.copy_the_patron(table)


def offers(table: Table, name: str) -> tuple[Offer, ...]:
    if table.rules.intrigue is None:
        return ()
    asking = (
        claims.stake_offer,
        approaches.neighbours_offer,
        partnerships.offer,
        approaches.offer,
        errands.offer,
    )
    return tuple(offer for ask in asking if (offer := ask(table, name)))


def insight(table: Table, name: str) -> Insight | None:
    if (rules := table.rules).intrigue is None:
        return None
    return Insight(
        aim=errands.aim(table, name),
        claims=tuple(claims.held_by(table, name)),
        records={one: records.tally(table, one) for one in (PATRON, *rules.creatures)},
        usual_price=rules.goods[table.makes(name)].price,
        bet_pays=numbers(table).stakes.pays,
        venture_yield=rules.lend.venture_yield,
        rent=rules.living.rent,
        doctor=rules.living.doctor,
    )


def _answers(decisions: Decisions, topic: str) -> dict[str, str]:
    return {name: one.answers[topic] for name, one in decisions.items() if topic in one.answers}


def before_the_market(table: Table, decisions: Decisions) -> Knocks:
    """Gives the approaches that were chosen, on the terms that their creatures were shown."""
    if table.rules.intrigue is None:
        return {}
    knocks = {
        name: (choice, draft)
        for name, choice in _answers(decisions, "approach").items()
        if choice != NONE and (draft := approaches.drafts(table, name).get(choice))
    }
    claims.place_bets(table, decisions)
    return knocks


def after_the_market(table: Table, decisions: Decisions) -> None:
    if table.rules.intrigue:
        partnerships.settle(table, _answers(decisions, "takings"))
        approaches.settle_among_creatures(table, _answers(decisions, "neighbour"))
        errands.run(table, _answers(decisions, "errand"))


def dusk(table: Table, decisions: Decisions) -> None:
    """Before the debts are collected and the Heron looks at the Patron's heat."""
    if table.rules.intrigue:
        errands.flee(table, _answers(decisions, "errand"))
        errands.deliver_letters(table)
        approaches.expire(table)


def night(table: Table, knocks: Knocks) -> None:
    if table.rules.intrigue:
        partnerships.settle(table, {})
        approaches.drop_overtaken(table)
        approaches.make(table, knocks)


def close_the_books(table: Table) -> None:
    if table.rules.intrigue:
        approaches.drop_overtaken(table, all_of_them=True)
        partnerships.wind_up(table)


def unmask(table: Table) -> None:
    if table.rules.intrigue:
        agendas.unmask(table)
