"""What creatures hear of the next legend, and what they stake on it.

A mind weighs an omen or a bought tip by its odds and its source. It is not told what they say, so
that the deck stays out of every prompt.
"""

from collections.abc import Mapping

from ttwcore.contracts.creature import NONE, OMEN, Claim, Decision, Offer
from ttwcore.contracts.events.intrigue import BetEvent, BetSettledEvent
from ttwcore.contracts.names import PATRON
from ttwcore.wood import legends
from ttwcore.wood._intrigue import records
from ttwcore.wood._intrigue.parts import advance, dealt, hidden, known, numbers, way
from ttwcore.wood._intrigue.state import Heard
from ttwcore.wood.court import heat
from ttwcore.wood.rules import Legend
from ttwcore.wood.society import feelings
from ttwcore.wood.table import Table
from ttwcore.wood.world import EXCHANGE, Tip

SURE = 100
NOTICE = 2
"""Omens come, and tips are sold, this many turns before their legend."""


def omen_due(table: Table) -> int | None:
    """The turn of the legend that this turn's omens are about, if any come in this turn."""
    due = legends.next_due(table.terms, table.now + NOTICE - 1)
    return due if due == table.now + NOTICE else None


def the_truth(table: Table, source: str, due: int) -> Claim:
    legend = table.rules.legends[legends.card(table.terms, due)]
    return Claim(source=source, good=legend.good, rising=legend.rising, due=due)


def a_tale(table: Table, source: str, due: int, teller: str) -> Claim:
    """Any other legend's course, so that a tale is never true by luck."""
    truth = the_truth(table, source, due)
    courses = sorted({(one.good, one.rising) for one in table.rules.legends.values()})
    others = [one for one in courses if one != (truth.good, truth.rising)]
    good, rising = (others or [(truth.good, not truth.rising)])[
        table.draw(len(others) or 1, "tale", source, teller)
    ]
    return Claim(source=source, good=good, rising=rising, due=due)


def hear(
    table: Table, holder: str, claim: Claim, *, copied: bool = False, sealed: bool = False
) -> None:
    """Does nothing in a story with no intrigue, or if it has heard this already."""
    if table.world.secrets and claim.due >= table.now:
        heard = Heard(holder=holder, claim=claim, copied=copied, sealed=sealed)
        if heard.as_seen() not in held_by(table, holder):
            table.world.secrets.heard.append(heard)


def held_by(table: Table, creature: str) -> list[Claim]:
    return [one.as_seen() for one in hidden(table).heard if one.holder == creature]


def is_sure_of(table: Table, creature: str, due: int) -> bool:
    return any(one.odds == SURE and one.due == due for one in held_by(table, creature))


def send_omens(table: Table) -> None:
    if (due := omen_due(table)) is None:
        return
    for name in table.present():
        roll = table.draw(100, "omen", name)
        for odds, chance in numbers(table).stakes.omens.items():
            if (roll := roll - chance) < 0:
                is_right = table.chance(odds, "omen is right", name)
                seen = the_truth(table, OMEN, due) if is_right else a_tale(table, OMEN, due, name)
                hear(table, name, seen.model_copy(update={"odds": odds}), sealed=True)
                break


def _fresh_tip(table: Table, creature: str) -> Tip | None:
    fresh = (tip for tip in table.world.tips if tip.planted == table.now)
    return next((tip for tip in fresh if tip.target == creature), None)


def _unweighed(table: Table, creature: str) -> Heard | None:
    waiting = (one for one in hidden(table).heard if one.holder == creature and not one.weighed)
    return next(waiting, None)


def _sizes(table: Table, creature: str) -> dict[str, int]:
    rules, purse = numbers(table).stakes, table.world.accounts[creature]
    lot = min(rules.most, purse * rules.lot // 100)
    return {"lot": lot, "little": min(lot, purse * rules.little // 100)}


def stake_offer(table: Table, creature: str) -> Offer | None:
    """One bet a turn: on the Patron's tip if it has just had one, else on its oldest claim."""
    sizes = _sizes(table, creature)
    if not sizes["little"]:
        return None
    if tip := _fresh_tip(table, creature):
        told = table.rules.legends[tip.legend]
        claim = Claim(source=PATRON, good=told.good, rising=told.rising, due=tip.due)
        answers, lead = tuple(sizes), "If you believe it, you bet on it"
    elif heard := _unweighed(table, creature):
        claim, answers = heard.as_seen(), (*sizes, NONE)
        lead = f"You may bet on {_described(claim)}"
    else:
        return None
    return Offer(
        topic="stake",
        answers=answers,
        amount=sizes["lot"],
        good=claim.good or None,
        rising=claim.rising,
        partner=claim.source,
        odds=claim.odds or 0,
        text=f"{lead}: a lot is {sizes['lot']}, and a little is {sizes['little']}. A right bet "
        f"gains {numbers(table).stakes.pays}% of its stake, and a wrong one loses the stake.",
    )


def _described(claim: Claim) -> str:
    says = f" that {claim.good} will {way(claim.rising)}" if claim.good else " of the next legend"
    if claim.odds:
        return f"your omen{says}, which is right {claim.odds}% of the time"
    return f"{claim.source.title()}'s word{says}"


def place_bets(table: Table, decisions: Mapping[str, Decision]) -> None:
    """Before the market clears, so that each stake is the one that was offered."""
    for name, decision in decisions.items():
        if "stake" not in decision.answers:
            continue
        amount = _sizes(table, name).get(decision.answers["stake"], 0)
        if tip := _fresh_tip(table, name):
            amount *= decision.answers["tip"] == "believe"
            tip.stake = table.pay(name, EXCHANGE, amount)
        elif heard := _unweighed(table, name):
            heard.weighed, heard.stake = True, table.pay(name, EXCHANGE, amount)
        if amount:
            table.emit(BetEvent, creature=name, amount=amount)


def staked_by(table: Table, creature: str) -> int:
    on_tips = sum(tip.stake for tip in table.world.tips if tip.target == creature)
    return on_tips + sum(one.stake for one in hidden(table).heard if one.holder == creature)


def pay_out(table: Table, creature: str, stake: int, *, won: bool) -> int:
    """Gives the gain, which for a lost bet is the whole stake, below zero."""
    returned = stake * (100 + numbers(table).stakes.pays) // 100 if won else 0
    if stake and not won:
        _raid_ventures(table, creature, stake)
    return table.pay(EXCHANGE, creature, returned) - stake


def _raid_ventures(table: Table, creature: str, lost: int) -> None:
    """A debtor chases a loss with borrowed pebbles, so its ventures lose the same share."""
    left = max(1, table.world.accounts[creature])
    for loan in table.world.loans:
        if loan.borrower == creature and loan.mark is not None:
            # A venture returns its good's price over this mark, so a higher mark is a loss.
            loan.mark = loan.mark * (left + lost) // left


def settle(table: Table, fired: Legend, *, foreseen: bool) -> None:
    """Pays every bet on this legend, and puts every claim about it on its source's record."""
    secrets, seen = hidden(table), known(table)
    due = [one for one in secrets.heard if one.claim.due <= table.now]
    secrets.heard = [one for one in secrets.heard if one.claim.due > table.now]
    for one in due:
        _settle_heard(table, one, _came_true(one.claim, fired))
    seen.excused = None
    recent = [turn for turn in seen.foresaw if table.now - turn < table.rules.heron.cold_after]
    seen.foresaw = recent + [table.now] * foreseen
    for tip in (tip for tip in seen.bought if tip.due <= table.now):
        claim = Claim(source=tip.seller, good=tip.good, rising=tip.rising, due=tip.due)
        held = _came_true(claim, fired)
        records.note_claim(table, claim, PATRON, held=held)
        dealt(table, tip.seller, "true tips" if held else "lies")
        if held and not foreseen:
            seen.excused = tip.good
    seen.bought = [tip for tip in seen.bought if tip.due > table.now]


def excused(table: Table, good: str, warmth: int) -> int:
    """A win on a tip that the Patron bought draws less heat than one on what it knew."""
    seen = table.world.intrigue
    if seen is None or seen.excused != good:
        return warmth
    return -(-warmth * numbers(table).tip.heat_share // 100)


def _came_true(claim: Claim, fired: Legend) -> bool:
    return (claim.good, claim.rising) == (fired.good, fired.rising)


def _settle_heard(table: Table, heard: Heard, held: bool) -> None:
    name, claim = heard.holder, heard.claim
    if heard.stake:
        gain = pay_out(table, name, heard.stake, won=held)
        table.emit(BetSettledEvent, creature=name, good=claim.good, rising=claim.rising, gain=gain)
        if heard.copied and held:
            advance(table, name, "copycat")
            heat.warm(table, numbers(table).errands.copy_heat, "a copied bet")
    if claim.source in table.world.creatures:
        records.note_claim(table, claim, name, held=held)
        feelings.feel(table, name, "tipped_truly" if held else "misled", claim.source)
