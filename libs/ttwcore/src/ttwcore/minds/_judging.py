"""What instinct makes of a claim, a neighbour's word and a loan, in a story with intrigue."""

from ttwcore.contracts.creature import OMEN, CreatureView, Insight, Offer
from ttwcore.contracts.names import PATRON

PRIOR_WEIGHT = 2
"""A first impression counts for as much as this many entries in a record."""
FAILED_VENTURES = 7
"""What they take off a venture's return, in percent."""


def insight(view: CreatureView) -> Insight:
    assert view.insight
    return view.insight


def agenda(view: CreatureView) -> str | None:
    aim = insight(view).aim
    return aim.agenda if aim else None


def _tempered(impression: int, good: int, bad: int) -> int:
    impression = max(5, min(95, impression))
    return (impression * PRIOR_WEIGHT + 100 * good) // (PRIOR_WEIGHT + good + 2 * bad)


def credence(view: CreatureView, source: str) -> int:
    """The odds, in percent, that what `source` says of a legend is true."""
    record, feeling = insight(view).records[source], view.feelings[source]
    impression = (58 if source == PATRON else 42) + view.traits.trust // 3 + feeling // 3
    return _tempered(impression, record.true, record.false + record.broken)


def reliability(view: CreatureView, other: str) -> int:
    """The odds, in percent, that `other` will keep its side of a deal."""
    record = insight(view).records[other]
    impression = 65 + view.traits.trust // 4 + view.feelings[other] // 3
    return _tempered(impression, record.kept, record.broken + record.false)


def belief(view: CreatureView, good: str | None, rising: bool, source: str) -> int:
    """The odds that it gives a claim. A card that it has seen settles the matter either way."""
    omens = [one for one in insight(view).claims if one.odds and one.good]
    agreeing = [one.odds or 0 for one in omens if (one.good, one.rising) == (good, rising)]
    if source == OMEN:
        return max(agreeing, default=0)
    soon = [one for one in omens if one.odds == 100 and one.due <= view.turn + 2]
    if good and soon and not agreeing:
        return 0
    return max([credence(view, source), *agreeing])


def loan_gain(view: CreatureView, interest: int, term: int) -> int:
    """What it expects to keep of a loan's venture, in percent of the loan."""
    known, price = insight(view), max(1, view.prices[view.makes])
    recovery = (known.usual_price - price) * 100 // price * min(term, 8) // 14
    return known.venture_yield * term + recovery - FAILED_VENTURES - interest


def fears_a_fall(view: CreatureView) -> bool:
    falls = (one for one in insight(view).claims if one.good == view.makes and not one.rising)
    return any(belief(view, one.good, False, one.source) >= 60 for one in falls)


def stake(view: CreatureView, offer: Offer) -> str:
    """The greedy want shorter odds for a large stake than the rest do."""
    odds = offer.odds or belief(view, offer.good, offer.rising, offer.partner or OMEN)
    even = 10_000 // (100 + insight(view).bet_pays)
    if odds >= even + 20 - view.traits.greed // 8:
        return "lot"
    return "little" if odds > even else offer.answers[-1]
