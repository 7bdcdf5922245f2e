"""Loans. A borrower puts the pebbles into a venture, whose return follows the price of its good."""

from collections.abc import Sequence

from ttwcore.contracts.creature import Offer
from ttwcore.contracts.desk import Desk
from ttwcore.contracts.events.market import DefaultEvent, RepaymentEvent
from ttwcore.contracts.events.moves import LoanEvent
from ttwcore.contracts.moves import Cost, Lend
from ttwcore.contracts.names import PATRON
from ttwcore.wood._intrigue import records
from ttwcore.wood._intrigue.parts import advance, dealt, holds, named, numbers
from ttwcore.wood._talk import goodwill
from ttwcore.wood.court import exile
from ttwcore.wood.moves import controls
from ttwcore.wood.moves.rule import MoveRule, Outlook
from ttwcore.wood.society import feelings
from ttwcore.wood.table import Table
from ttwcore.wood.world import COMMONS, ESCROW, Loan

# For the desk: the term that it starts on, and where its interest slider ends.
USUAL_TERM, MOST_INTEREST = 4, 60


class LendRule(MoveRule[Lend]):
    section, topic, priced_by = "lend", "loan", "amount"

    def cost(self, table: Table, move: Lend) -> Cost:
        return Cost(purse=move.amount)

    def obstacle(self, table: Table, move: Lend, turn: int) -> str | None:
        if owes_patron(table, move.target):
            return f"target: {move.target} still owes you; wait for that loan, or choose another"
        return None

    def outlook(self, table: Table, move: Lend) -> Outlook:
        name, rules = move.target.title(), table.rules.lend
        due, owed = repayment(table, move.amount, move.interest, move.term, 1)
        effect = f"{name} repays {owed} on turn {due}"
        if due < table.now + 1 + move.term:
            effect += ", when the story ends and the interest stops"
        effect += (
            ", and is slow to testify until then." if move.amount >= rules.beholden_from else "."
        )
        rate = top_rate(table, move.target)
        if rate is None:
            return effect, f"{name} hates you, and will refuse."
        if not is_acceptable(table, move):
            term = min(move.term, rules.longest)
            best = f"{rules.limit} pebbles at {rate * term // 10}% for a term of {term}"
            return effect, f"{name} will refuse: the most it takes is {best}."
        if is_usury(table, move.interest, move.term):
            return (
                effect,
                f"This is usury: it costs {rules.usury_reputation} reputation and a grudge.",
            )
        return effect, f"{name} may refuse, or default if {table.makes(move.target)} should fall."

    def play(self, table: Table, move: Lend, cost: Cost) -> None:
        table.pay(PATRON, ESCROW, cost.purse)

    def offer(self, table: Table, move: Lend, creature: str) -> Offer:
        answers = ("accept", "refuse") if is_acceptable(table, move) else ("refuse",)
        return Offer(
            topic="loan",
            answers=answers,
            amount=move.amount,
            interest=move.interest,
            term=move.term,
        )

    def haggle(self, table: Table, move: Lend) -> int | None:
        if (rate := top_rate(table, move.target)) is None or not move.interest:
            return None
        term = min(move.term, table.rules.lend.longest)
        bearable = max(0, min(move.interest * term // move.term, rate * term // 10))
        return bearable * numbers(table).counter.interest // 100

    def countered(self, table: Table, move: Lend, haggle: int) -> Lend:
        rules = table.rules.lend
        within = {"amount": min(move.amount, rules.limit), "term": min(move.term, rules.longest)}
        return move.model_copy(update=within | {"interest": haggle})

    def settle(self, table: Table, move: Lend, answers: Sequence[str]) -> None:
        (answer,) = answers
        if answer != "accept":
            table.pay(ESCROW, PATRON, move.amount)
            return
        table.pay(ESCROW, COMMONS, move.amount)
        loan = issue(table, PATRON, move.target, move.amount, move.interest, move.term)
        if is_usury(table, move.interest, move.term):
            table.repute(-table.rules.lend.usury_reputation)
            feelings.feel(table, move.target, "gouged")
        elif _is_worth_thanks(table, loan):
            feelings.feel(table, move.target, "lent")

    def desk(self, table: Table, free: int) -> Desk:
        rules = table.rules.lend
        target, *_ = controls.by_liking(
            table, lambda name: top_rate(table, name) is not None and not owes_patron(table, name)
        )
        rate = min(top_rate(table, target) or 0, rules.usury_above)
        term = max(1, min(USUAL_TERM, rules.longest, table.terms.turns - table.now - 1))
        interest = max(0, min(rate * term // 10, MOST_INTEREST))
        amount = min(controls.half_of(free, 10, 100), rules.limit)
        return Desk(
            pitch="Earn interest, and a debtor's silence.",
            draft=Lend(target=target, amount=amount, interest=interest, term=term),
            controls=(
                controls.creature(table),
                controls.number("amount", "Pebbles", 1, rules.limit),
                controls.number("interest", "Interest", 0, MOST_INTEREST, "%"),
                controls.number("term", "Turns", 1, rules.longest),
            ),
        )


def issue(table: Table, lender: str, name: str, amount: int, interest: int, term: int) -> Loan:
    """`name` owes a loan, whose pebbles have gone into its venture."""
    loan = Loan(
        lender=lender,
        borrower=name,
        principal=amount,
        interest=interest,
        issued=table.now,
        due=table.now + term,
        mark=table.world.marks[table.makes(name)],
    )
    table.world.loans.append(loan)
    advance(table, name, "broke", amount)
    if lender == PATRON:
        table.emit(LoanEvent, creature=name, amount=amount, interest=interest, due=loan.due)
    return loan


def repayment(table: Table, amount: int, interest: int, term: int, delay: int) -> tuple[int, int]:
    """The turn and the sum for a loan made `delay` turns from now. The ending cuts both short."""
    made = table.now + delay
    due = min(made + term, table.terms.turns)
    return due, amount + amount * interest // 100 * max(0, due - made) // term


def top_rate(table: Table, creature: str) -> int | None:
    """The most interest that it accepts, in tenths of a percent a turn. None for no loan at all."""
    if feelings.is_hostile(table, creature):
        return None
    rules = table.rules.lend
    rate = rules.rate + feelings.sentiment(table, creature) * rules.rate_per_feeling // 100
    needy = table.world.accounts[creature] < rules.needy_below
    return min(rate, rules.usury_above) + needy * rules.needy_rate


def is_acceptable(table: Table, move: Lend) -> bool:
    rate, rules = top_rate(table, move.target), table.rules.lend
    within = move.amount <= rules.limit and move.term <= rules.longest
    return rate is not None and within and move.interest * 10 <= rate * move.term


def is_usury(table: Table, interest: int, term: int) -> bool:
    return interest * 10 > table.rules.lend.usury_above * term


def owes_patron(table: Table, creature: str) -> bool:
    return any(loan.borrower == creature and loan.lender == PATRON for loan in table.world.loans)


def is_beholden(table: Table, creature: str) -> bool:
    """A token loan puts nobody under an obligation."""
    mine = (
        loan for loan in table.world.loans if (loan.lender, loan.borrower) == (PATRON, creature)
    )
    return any(loan.principal >= table.rules.lend.beholden_from for loan in mine)


def _is_worth_thanks(table: Table, loan: Loan) -> bool:
    """A token loan buys no goodwill."""
    rules = table.rules.lend
    fair = not is_usury(table, loan.interest, loan.due - loan.issued)
    return fair and loan.principal * (loan.due - loan.issued) >= rules.limit


def collect(table: Table, *, everything: bool = False) -> None:
    """Settles what is due or, at the reckoning, every loan with the interest earned so far."""
    world = table.world
    while loan := next((one for one in world.loans if everything or one.due <= world.turn), None):
        call_in(table, loan)


def call_in(table: Table, loan: Loan) -> bool:
    """Settles it now, with the interest earned so far. Whether it was repaid in full."""
    table.world.loans.remove(loan)
    repaid = _settle(table, loan)
    table.note("interest" if repaid else "default", loan.borrower)
    outcome = "repaid" if repaid else "defaulted"
    text = f"Borrowed {loan.principal} from {named(loan.lender)}: {outcome}"
    records.note_deal(table, loan.borrower, text, held=repaid)
    return repaid


def _settle(table: Table, loan: Loan) -> bool:
    """Whether it was repaid in full."""
    rules, name = table.rules.lend, loan.borrower
    term, elapsed = loan.due - loan.issued, min(table.world.turn, loan.due) - loan.issued
    owed = loan.principal + (loan.outstanding - loan.principal) * elapsed // term
    is_pledged = False
    if loan.mark is not None:
        percent = table.world.marks[table.makes(name)] * 100 // loan.mark
        percent += rules.venture_yield * elapsed
        if elapsed and table.chance(rules.venture_fails, "venture", name):
            percent = rules.venture_salvage
        if is_pledged := bool(elapsed) and _old_creditors_call(table, name):
            percent = rules.venture_salvage
        table.pay(COMMONS, name, loan.principal * percent // 100)

    covered = min(owed, loan.principal * rules.venture_salvage // 100) if is_pledged else owed
    paid = table.pay(name, loan.lender, covered)
    if paid == owed:
        table.emit(RepaymentEvent, creature=name, lender=loan.lender, amount=paid)
        if loan.lender != PATRON:
            feelings.feel(table, loan.lender, "repaid", name)
            return True
        goodwill.note_profit(table, name, paid - loan.principal)
        if elapsed == term and _is_worth_thanks(table, loan):
            table.repute(rules.fair_reputation)
            feelings.feel(table, name, "repaid")
        return True
    table.emit(DefaultEvent, creature=name, lender=loan.lender, amount=owed - paid)
    if loan.lender != PATRON:
        feelings.feel(table, loan.lender, "defaulted", name)
    else:
        dealt(table, name, "defaulted", owed - paid)
    if not is_pledged:
        feelings.feel(table, name, "ruined", loan.lender)
        if (owed - paid) * 100 >= owed * rules.ruin_shortfall:
            exile.banish(table, name, "bankruptcy")
    return False


def _old_creditors_call(table: Table, name: str) -> bool:
    """One who is secretly broke has pledged its purse and its venture elsewhere."""
    is_broke = holds(table, name, "broke")
    return is_broke and table.chance(numbers(table).errands.broke_fails, "creditors", name)


def collect_arrears(table: Table) -> None:
    owed, table.patron.arrears = table.patron.arrears, {}
    for payee in sorted(owed):
        table.charge(payee, owed[payee])
