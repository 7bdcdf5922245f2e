"""The wood at turn 0. The seed varies its grudges and debts."""

from ttwcore.contracts import dice
from ttwcore.contracts.names import HERON, PATRON
from ttwcore.wood._intrigue import agendas
from ttwcore.wood._talk.state import Chatter, Talk
from ttwcore.wood.table import Terms
from ttwcore.wood.world import (
    COMMONS,
    ESCROW,
    EXCHANGE,
    FROZEN,
    MARGIN,
    Bond,
    Creature,
    Loan,
    Patron,
    World,
)


def new_world(terms: Terms) -> World:
    rules, start = terms.rules, terms.rules.start
    creatures = {name: _creature(terms, name) for name in rules.creatures}
    intrigue, secrets = agendas.deal(terms) if rules.intrigue else (None, None)
    return World(
        accounts={
            PATRON: start.purse,
            **dict.fromkeys(creatures, start.creature_pebbles),
            COMMONS: start.commons,
            EXCHANGE: start.exchange,
            **dict.fromkeys((HERON, ESCROW, MARGIN, FROZEN), 0),
        },
        marks={good: entry.price * 100 for good, entry in rules.goods.items()},
        supply={good: sum(one.stock[good] for one in creatures.values()) for good in rules.goods},
        creatures=creatures,
        patron=Patron(reputation=start.reputation, chapter_worth=start.purse),
        loans=_old_debts(terms),
        intrigue=intrigue,
        secrets=secrets,
        talk=Talk() if rules.talk else None,
        chatter=Chatter() if rules.talk else None,
    )


def _between(terms: Terms, low: int, high: int, *purpose: object) -> int:
    return low + dice.draw(high - low + 1, terms.seed, "dawn", *purpose)


def _creature(terms: Terms, name: str) -> Creature:
    rules, start = terms.rules, terms.rules.start
    stock = {good: _between(terms, 1, start.creature_stock + 1, name, good) for good in rules.goods}
    stock[rules.creatures[name].makes] = rules.creatures[name].harvest
    spreads = {PATRON: start.patron_spread} | dict.fromkeys(rules.creatures, start.feeling_spread)
    bonds = {
        other: Bond(sentiment=_between(terms, -spread, spread, name, other))
        for other, spread in spreads.items()
        if other != name
    }
    return Creature(wellbeing=rules.living.wellbeing, stock=stock, bonds=bonds)


def _old_debts(terms: Terms) -> list[Loan]:
    start = terms.rules.start
    order = dice.shuffled(terms.rules.creatures, terms.seed, "debts")
    return [
        Loan(
            lender=lender,
            borrower=borrower,
            principal=_between(terms, *start.debt, "debt", borrower),
            interest=0,
            issued=0,
            due=_between(terms, *start.debt_due, "due", borrower),
        )
        for borrower, lender in zip(order[: start.debts], order[start.debts :], strict=False)
    ]
