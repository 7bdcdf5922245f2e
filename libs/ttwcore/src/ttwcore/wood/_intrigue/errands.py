"""Errands: the small acts that serve an agenda, and so are its clues.

An innocent creature is offered them too. Whoever runs one, the Patron sees exactly the same. Only
what it sets in train differs, and that is secret.
"""

from collections.abc import Mapping

from ttwcore.contracts.creature import NONE, OMEN, Aim, Claim, Offer
from ttwcore.contracts.events.intrigue import ClueEvent, FlightEvent, LetterEvent
from ttwcore.contracts.intrigue import ClueView
from ttwcore.contracts.moves import Corner
from ttwcore.contracts.names import PATRON
from ttwcore.wood import legends
from ttwcore.wood._intrigue import agendas, claims, partnerships, records
from ttwcore.wood._intrigue.parts import count, dealt, hidden, holds, known, named, numbers
from ttwcore.wood.court import exile, heat
from ttwcore.wood.society import feelings
from ttwcore.wood.table import Table
from ttwcore.wood.world import COMMONS, Loan

ERRAND_OF = {
    "informant": "visit",
    "vendetta": "undercut",
    "hoarder": "stockpile",
    "broke": "pawn",
    "copycat": "tail",
    "runner": "pack",
    "guardian": "shelter",
    "partner": "gift",
    "swindler": "rehearse",
}
_AGENDA_OF = {errand: agenda for agenda, errand in ERRAND_OF.items()}
_COUNTED = ("vendetta", "hoarder", "guardian")
"""The agendas whose goal is a number of errands."""
FLEE = "flee"


def aim(table: Table, creature: str) -> Aim | None:
    plot = hidden(table).plots[creature]
    if not holds(table, creature, plot.agenda):
        return None
    return Aim(
        agenda=plot.agenda,
        text=agendas.wish(table, creature),
        about=plot.about,
        errand=ERRAND_OF[plot.agenda],
        progress=plot.progress,
        goal=agendas.entry(table, plot.agenda).goal,
        prize=numbers(table).prize,
    )


def offer(table: Table, name: str) -> Offer | None:
    rules, plot = numbers(table).errands, hidden(table).plots[name]
    if table.now < rules.from_turn:
        return None
    open_to: dict[str, str | None] = {}
    if table.chance(rules.own_chance, "own errand", name):
        open_to[ERRAND_OF[plot.agenda]] = plot.about
    if table.chance(rules.other_chance, "other errand", name):
        dealable = list(numbers(table).agendas)
        errand = ERRAND_OF[dealable[table.draw(len(dealable), "errand", name)]]
        open_to.setdefault(errand, _whim(table, name, errand))
    told = {
        ":".join(filter(None, (errand, about))): terms
        for errand, about in sorted(open_to.items())
        if (terms := _terms(table, name, errand, about))
    }
    if loan := _loan_to_run_with(table, name):
        told[FLEE] = f"keeps the {loan.principal} that {named(loan.lender)} lent, far from the wood"
    if not told:
        return None
    listed = "; ".join(f"{choice} {terms}" for choice, terms in told.items())
    return Offer(topic="errand", answers=(*told, NONE), text=f"Errands, all seen: {listed}.")


def _whim(table: Table, name: str, errand: str) -> str | None:
    """What an innocent's errand would concern."""
    if errand == "stockpile":
        stock = table.world.creatures[name].stock
        return min((good for good in stock if good != table.makes(name)), key=stock.__getitem__)
    others = [other for other in table.present() if other != name]
    if errand not in ("undercut", "shelter") or not others:
        return None
    pick = min if errand == "undercut" else max
    return pick(others, key=lambda other: feelings.sentiment(table, name, other))


def _terms(table: Table, name: str, errand: str, about: str | None) -> str | None:
    """What it costs or pays at once. None where it cannot be done."""
    rules, purse = numbers(table).errands, table.world.accounts[name]
    if errand in ("undercut", "shelter") and about not in table.present():
        return None
    cost = {
        "stockpile": table.value(about or "", rules.stockpile) if errand == "stockpile" else 0,
        "shelter": rules.large,
        "gift": rules.small,
    }.get(errand, 0)
    if cost > purse:
        return None
    return {
        "visit": f"earns {rules.small} from the Heron",
        "undercut": f"takes {rules.large} from that neighbour",
        "stockpile": f"buys {rules.stockpile} for {cost}",
        "pawn": f"brings {rules.large} and a worse night",
        "tail": f"follows the Patron, and finds {rules.small}",
        "pack": f"sells a chair for {rules.small}",
        "shelter": f"gives that neighbour {cost}",
        "gift": f"gives the Patron {cost}",
        "rehearse": f"earns {rules.small} telling tales",
    }[errand]


def run(table: Table, chosen: Mapping[str, str]) -> None:
    for name, choice in chosen.items():
        errand, _, about = choice.partition(":")
        if errand not in _AGENDA_OF:
            continue
        _in_plain_sight(table, name, errand, about)
        _leave_a_clue(table, name, _AGENDA_OF[errand], about)
        if holds(table, name, _AGENDA_OF[errand]) and about == (
            hidden(table).plots[name].about or ""
        ):
            _in_secret(table, name)


def _in_plain_sight(table: Table, name: str, errand: str, about: str) -> None:
    rules, creature = numbers(table).errands, table.world.creatures[name]
    match errand:
        case "undercut":
            table.pay(about, name, rules.large)
            feelings.feel(table, about, "undercut", name)
        case "shelter":
            table.pay(name, about, rules.large)
            feelings.feel(table, about, "helped", name)
        case "stockpile":
            each = max(1, table.price(about))
            qty = min(rules.stockpile, table.world.accounts[name] // each)
            table.pay(name, COMMONS, table.value(about, qty))
            table.bring(name, about, qty)
            table.move_price(about, rules.stockpile_move)
            table.note("price", about)
        case "pawn":
            table.pay(COMMONS, name, rules.large)
            floor = table.rules.living.wellbeing_floor
            creature.wellbeing = max(floor, creature.wellbeing - rules.wellbeing)
        case "gift":
            dealt(table, name, "gifts", table.pay(name, PATRON, rules.small))
            table.note("gift", name)
        case _:
            table.pay(COMMONS, name, rules.small)


def _leave_a_clue(table: Table, name: str, agenda: str, about: str) -> None:
    file = known(table).files[name]
    text = agendas.filled(table, agendas.entry(table, agenda).clue, about)
    clue = ClueView(turn=table.now, agenda=agenda, text=text)
    file.clues = [*file.clues, clue][-numbers(table).remembered :]
    count(file.suspicions, agenda)
    table.emit(ClueEvent, creature=name, agenda=agenda, text=text)


def _in_secret(table: Table, name: str) -> None:
    plot = hidden(table).plots[name]
    plot.errands += 1
    plot.progress += plot.agenda in _COUNTED
    if plot.agenda == "copycat":
        plot.tails_until = table.now + numbers(table).errands.tail_turns
    elif plot.agenda == "informant":
        deeds = (*heat.witnessed(table, name), *heat.overheard(table, name))
        fresh = [deed for deed in deeds if plot.told_until < deed.turn < table.now]
        plot.told += sum(deed.weight for deed in fresh)
        plot.progress += len(fresh)
        plot.told_until = table.now - 1


def deliver_letters(table: Table) -> None:
    """What informants have told reaches the Heron as a chapter closes, so no visit betrays one."""
    if table.now % table.rules.story.chapter_turns:
        return
    total = 0
    for plot in hidden(table).plots.values():
        if warmth := plot.told * numbers(table).errands.letter_share // 100:
            count(plot.unseen, "letters", warmth)
            total, plot.told = total + warmth, 0
    if total:
        table.emit(LetterEvent, heat=total)
        heat.record(table, "letter", total)


def copy_the_patron(table: Table) -> None:
    """A copycat on the Patron's tail sees its bets, and never its reasons."""
    world, due = table.world, legends.next_due(table.terms, table.now - 1)
    rising = [*world.hoards, *(one.good for one in world.proposals if isinstance(one, Corner))]
    bets = [*((good, False) for good in world.shorts), *((good, True) for good in rising)]
    for name in table.present() if due and bets else ():
        if hidden(table).plots[name].tails_until >= table.now:
            (good, up), odds = bets[-1], numbers(table).errands.copy_odds
            seen = Claim(source=OMEN, good=good, rising=up, due=due or 0, odds=odds)
            claims.hear(table, name, seen, copied=True)


def _loan_to_run_with(table: Table, name: str) -> Loan | None:
    packed = hidden(table).plots[name].errands >= numbers(table).errands.packs_to_flee
    if not (packed and holds(table, name, "runner")):
        return None
    loans = (one for one in table.world.loans if one.borrower == name and one.mark is not None)
    return max(loans, key=lambda one: one.principal, default=None)


def flee(table: Table, chosen: Mapping[str, str]) -> None:
    """A runner cashes in the ventures that others paid for, and is gone for a chapter."""
    for name in (name for name, choice in chosen.items() if choice == FLEE):
        plot = hidden(table).plots[name]
        for loan in table.world.loans:
            if loan.borrower != name or loan.mark is None:
                continue
            plot.progress += table.pay(COMMONS, name, loan.principal)
            table.emit(FlightEvent, creature=name, victim=loan.lender, amount=loan.principal)
            text = f"Borrowed {loan.principal} from {named(loan.lender)}: ran off with it"
            records.note_deal(table, name, text, held=False)
            if loan.lender == PATRON:
                dealt(table, name, "fled", loan.principal)
            else:
                feelings.feel(table, loan.lender, "defaulted", name)
        partnerships.settle(table, {name: "cheat"})
        plot.errands = 0
        agendas.reveal(table, name, name)
        exile.banish(table, name, "flight")
        table.note("flight", name)
