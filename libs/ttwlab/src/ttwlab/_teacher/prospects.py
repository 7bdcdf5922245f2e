"""What each answer is likely to gain, in pebbles, when the rules play it out."""

import math
from collections.abc import Callable
from functools import partial

from ttwcore.contracts.creature import COUNTER, Offer
from ttwcore.contracts.moves import Bribe
from ttwcore.contracts.names import PATRON
from ttwcore.minds import _judging
from ttwcore.wood._intrigue import claims, errands, partnerships
from ttwcore.wood._intrigue.deals import DEALS
from ttwcore.wood._intrigue.rules import Deal, IntrigueRules
from ttwcore.wood._intrigue.state import Approach
from ttwcore.wood.market import trading
from ttwcore.wood.moves import lend
from ttwcore.wood.moves.bribe import BribeRule
from ttwcore.wood.society import pacts
from ttwcore.wood.table import Table
from ttwcore.wood.world import ESCROW, EXCHANGE
from ttwlab._teacher import temper
from ttwlab._teacher.daydream import Daydream

SAYS_YES = 0.5
"""The odds that an approach is accepted."""
CUSHION = 200
"""A bet is weighed by the logarithm of the purse and this, so that ruin counts for more."""
KEEPERS_GAIN = 0.25
"""What a corner is likely to gain, of its cost."""
SECRET_AGENDAS = ("broke", "runner", "swindler", "informant")


def _numbers(dream: Daydream) -> IntrigueRules:
    assert dream.rules.intrigue
    return dream.rules.intrigue


def _venture(dream: Daydream, lender: str, amount: int, interest: int, term: int) -> float:
    """Over whether it fails, and whether a legend lifts or sinks its good meanwhile."""
    view, rules = dream.view, dream.rules

    def play(move: int, table: Table) -> None:
        loan = lend.issue(table, lender, view.name, amount, interest, term)
        table.move_price(view.makes, move)
        for _ in range(term):
            trading._drift(table, view.makes, 0)
        table.world.turn += term
        lend.call_in(table, loan)

    moves = [one.move for one in rules.legends.values() if one.good == view.makes]
    each = min(term / rules.legend_every / len(rules.legends), 1 / max(1, len(moves)))
    courses = [(0, 1 - each * len(moves)), *((move, each) for move in moves)]
    if view.hunch and view.hunch.good == view.makes:
        expected = [move for move in moves if (move > 0) == view.hunch.rising] or [0]
        courses = [(move, 1 / len(expected)) for move in expected]
    fails = rules.lend.venture_fails / 100
    gain = sum(odds * dream.gain(partial(play, move)) for move, odds in courses)
    gain = (1 - fails) * gain + fails * dream.gain(partial(play, 0), venture_fails=True)
    return gain + amount / 2 * (_judging.agenda(view) == "runner")


def _loan(dream: Daydream, offer: Offer, answer: str) -> float:
    if answer not in ("accept", COUNTER):
        return 0
    interest = offer.haggle if answer == COUNTER else offer.interest
    gain = _venture(dream, PATRON, offer.amount, interest, offer.term)
    return gain * (temper.haggling(dream.view) if answer == COUNTER else 1)


def _bet(dream: Daydream, size: str, odds: float, kept: float = 1) -> float:
    """`kept` is its own share of a win."""

    def play(won: bool, table: Table) -> None:
        stake = table.pay(dream.name, EXCHANGE, claims._sizes(table, dream.name).get(size, 0))
        claims.pay_out(table, dream.name, stake, won=won)

    purse = dream.view.pebbles + CUSHION
    won, lost = kept * dream.gain(partial(play, True)), dream.gain(partial(play, False))
    return purse * (odds * math.log1p(won / purse) + (1 - odds) * math.log1p(lost / purse))


def _stake(dream: Daydream, offer: Offer, answer: str) -> float:
    source = offer.partner or PATRON
    odds = offer.odds / 100 or temper.belief(dream.view, offer, source)
    return _bet(dream, answer, odds, 1 - dream.rules.whisper.share / 100 * (source == PATRON))


def _tip(dream: Daydream, offer: Offer, answer: str) -> float:
    """A believer must bet."""
    bet = offer.model_copy(update={"partner": PATRON})
    return max(_stake(dream, bet, size) for size in ("lot", "little")) * (answer == "believe")


def _bribe(dream: Daydream, offer: Offer, answer: str) -> float:
    amount = offer.haggle if answer == COUNTER else offer.amount
    move = Bribe.model_validate({"target": dream.name, "amount": amount, "buys": offer.buys})

    def play(table: Table) -> None:
        table.world.accounts[ESCROW] = amount
        BribeRule().settle(table, move, ["accept" if answer == COUNTER else answer])

    return dream.gain(play) * (temper.haggling(dream.view) if answer == COUNTER else 1)


def _an_ally(dream: Daydream) -> float:
    """Dearer wares for as long as the pact lasts, and a secret that could be sold."""
    pact, view = dream.rules.pact, dream.view
    sales = dream.rules.market.lot * _judging.insight(view).usual_price * pact.turns
    return sales * pact.lift * pact.turns / 200 + SAYS_YES * _numbers(dream).secret_price


def _pact(dream: Daydream, offer: Offer, answer: str) -> float:
    return (_an_ally(dream) - offer.amount) * (answer == "accept")


def _corner(dream: Daydream, offer: Offer, answer: str) -> float:
    return offer.amount * KEEPERS_GAIN * (1 - dream.rules.corner.share / 100) * (answer == "accept")


def _partnership(dream: Daydream, keeper: str, partner: str, amount: int, answer: str) -> float:
    rules = _numbers(dream).partnership
    terms = {"amount": amount, "interest": rules.interest, "term": rules.term}

    def play(table: Table) -> None:
        DEALS["partnership"].accept(
            table, Approach(kind="partnership", sender=keeper, to=partner, **terms)
        )
        table.world.turn += rules.term
        partnerships.settle(table, {keeper: answer})

    return dream.gain(play)


def _size(deal: Deal, other: str) -> int:
    return deal.amount if other == PATRON else deal.among_creatures


def _takings(dream: Daydream, offer: Offer, answer: str) -> float:
    other = offer.partner or PATRON
    return _partnership(dream, dream.name, other, _size(_numbers(dream).partnership, other), answer)


def _neighbour(dream: Daydream, offer: Offer, answer: str) -> float:
    view, other = dream.view, offer.partner or PATRON
    if answer != "accept":
        return 0
    if offer.kind == "blackmail":
        return _numbers(dream).prize * (_judging.agenda(view) in SECRET_AGENDAS) - offer.amount
    if offer.kind == "tip":
        return _bet(dream, "lot", temper.belief(view, offer, other)) - offer.amount
    honest = temper.reliability(view, other)
    if offer.kind == "plea":
        return offer.amount * (honest * offer.interest / 100 - (1 - honest) / 2)
    shared, cheated = (
        _partnership(dream, other, view.name, offer.amount, one) for one in ("share", "cheat")
    )
    return honest * shared + (1 - honest) * cheated


def _approach(dream: Daydream, offer: Offer, answer: str) -> float:
    (word, _, other), rules = answer.partition(":"), _numbers(dream)
    if word == "plead":
        plea = rules.plea
        return SAYS_YES * _venture(dream, other, _size(plea, other), plea.interest, plea.term)
    if word == "partner":
        amount = _size(rules.partnership, other)
        return SAYS_YES * _partnership(dream, dream.name, other, amount, "share")
    tip = rules.tip.price if other == PATRON else rules.tip.among_creatures
    prices = {"tip": tip, "lie": tip, "blackmail": rules.blackmail.among_creatures}
    return SAYS_YES * (prices | {"expose": rules.secret_price}).get(word, 0)


def _errand(dream: Daydream, offer: Offer, answer: str) -> float:
    if answer == errands.FLEE:
        return dream.view.debt + _numbers(dream).prize
    return dream.gain(lambda table: errands.run(table, {dream.name: answer}))


def of_a_social_act(dream: Daydream, choice: str) -> float:
    """Most move only feelings and the Patron's name, and are left to its temper."""
    act, _, other = choice.partition(":")

    def betray(table: Table) -> None:
        pacts.form(table, (dream.name, other), brokered=False)
        pacts.betray(table, dream.name)

    if act == "betray":
        return dream.gain(betray) - _an_ally(dream) / 2
    if act == "court":
        return _an_ally(dream) * (1 if other == dream.view.suitor else SAYS_YES / 2)
    corner = dream.rules.corner
    return corner.min_amount * corner.abscond_takes / 100 * (act == "abscond")


def _nothing(dream: Daydream, offer: Offer, answer: str) -> float:
    return 0


OF_OFFERS: dict[str, Callable[[Daydream, Offer, str], float]] = {
    "loan": _loan,
    "tip": _tip,
    "bribe": _bribe,
    "pact": _pact,
    "corner": _corner,
    "heron": _nothing,
    "stake": _stake,
    "neighbour": _neighbour,
    "takings": _takings,
    "approach": _approach,
    "errand": _errand,
}
