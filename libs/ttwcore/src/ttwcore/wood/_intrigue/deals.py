"""The kinds of approach. Each works the same whether it is put to the Patron or to a neighbour."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from ttwcore.contracts.creature import COUNTER
from ttwcore.contracts.events.intrigue import TipBoughtEvent
from ttwcore.contracts.intrigue import ApproachKind, BoughtTip
from ttwcore.contracts.moves import Bribe, Lend
from ttwcore.contracts.names import PATRON
from ttwcore.wood import moves
from ttwcore.wood._intrigue import agendas, claims, partnerships
from ttwcore.wood._intrigue.parts import advance, count, dealt, hidden, known, numbers
from ttwcore.wood._intrigue.rules import Deal
from ttwcore.wood._intrigue.state import Approach, Partnership
from ttwcore.wood.court import heat
from ttwcore.wood.moves import bribe, lend
from ttwcore.wood.society import feelings, social
from ttwcore.wood.table import Table
from ttwcore.wood.world import COMMONS, ESCROW

LIE = "lie"
LEAST_DEAL = 20
"""No creature troubles the Patron for less."""


class DealRule(ABC):
    """The methods stand in the order in which an approach meets them."""

    def drafts(self, table: Table, sender: str, to: str) -> Iterator[tuple[str, Approach]]:
        """Each word with which the sender could choose it now, and the terms that it would have."""
        yield from ()

    @abstractmethod
    def pitch(self, table: Table, approach: Approach, word: str) -> str:
        """What it would do for the sender, worded to follow the word of choice."""

    @abstractmethod
    def terms(self, table: Table, approach: Approach) -> str:
        """As whoever is approached hears them."""

    def outcomes(self, table: Table, approach: Approach) -> tuple[str, str]:
        """What the Patron can expect of accepting, and of refusing."""
        raise NotImplementedError

    def is_open(self, table: Table, approach: Approach) -> bool:
        """False once the wood has overtaken it."""
        return True

    @abstractmethod
    def accept(self, table: Table, approach: Approach) -> None: ...

    def decline(self, table: Table, approach: Approach, *, ignored: bool) -> None:
        return None


def _sized(table: Table, rules: Deal, sender: str, to: str, kind: ApproachKind) -> Approach | None:
    """The wood brings its best business to a Patron with a good name and clean paws."""
    if table.now + rules.term > table.terms.turns:
        return None
    amount = rules.among_creatures
    if to == PATRON:
        limits, patron = numbers(table).approaches, table.patron
        # Only legends that have fired, or the sum in a creature's prompt would tell a tip's truth.
        foresights = len(known(table).foresaw)
        taint = patron.heat * limits.shrink_per_heat + foresights * limits.shrink_per_foresight
        clean = max(limits.smallest, 100 - taint)
        amount = rules.amount * clean * (50 + patron.reputation) // 10_000
        amount = min(amount, table.world.accounts[PATRON]) // 10 * 10
        if amount < LEAST_DEAL:
            return None
    return Approach(
        kind=kind, sender=sender, to=to, amount=amount, interest=rules.interest, term=rules.term
    )


def _gain(approach: Approach) -> int:
    return approach.amount * approach.interest // 100


def _has_time(table: Table) -> bool:
    return table.now < table.terms.turns


class AskingForBacking(DealRule):
    """A creature that asks for pebbles for a venture is hurt by a refusal."""

    def decline(self, table: Table, approach: Approach, *, ignored: bool) -> None:
        if not ignored:
            feelings.feel(table, approach.sender, "turned_away", approach.to)


class Plea(AskingForBacking):
    def drafts(self, table: Table, sender: str, to: str) -> Iterator[tuple[str, Approach]]:
        draft = _sized(table, numbers(table).plea, sender, to, "plea")
        if draft and self.is_open(table, draft):
            yield "plead", draft

    def pitch(self, table: Table, approach: Approach, word: str) -> str:
        return f"borrows {approach.amount} at {approach.interest}% for {approach.term} turns"

    def terms(self, table: Table, approach: Approach) -> str:
        return (
            f"{approach.sender.title()} pleads for a loan of {approach.amount}, "
            f"at {approach.interest}% for {approach.term} turns."
        )

    def outcomes(self, table: Table, approach: Approach) -> tuple[str, str]:
        name = approach.sender.title()
        due, owed = lend.repayment(table, approach.amount, approach.interest, approach.term, 0)
        return (
            f"{name} owes you {owed} on turn {due}, and may default or run.",
            f"{name} is a little hurt.",
        )

    def is_open(self, table: Table, approach: Approach) -> bool:
        debts = ((loan.borrower, loan.lender) for loan in table.world.loans)
        return (approach.sender, approach.to) not in debts and _has_time(table)

    def accept(self, table: Table, approach: Approach) -> None:
        table.pay(approach.to, COMMONS, approach.amount)
        lend.issue(
            table, approach.to, approach.sender, approach.amount, approach.interest, approach.term
        )
        feelings.feel(table, approach.sender, "helped", approach.to)


class Partnering(AskingForBacking):
    def drafts(self, table: Table, sender: str, to: str) -> Iterator[tuple[str, Approach]]:
        draft = _sized(table, numbers(table).partnership, sender, to, "partnership")
        if draft and self.is_open(table, draft):
            yield "partner", draft

    def pitch(self, table: Table, approach: Approach, word: str) -> str:
        return f"asks for {approach.amount} for a venture whose takings you hold"

    def terms(self, table: Table, approach: Approach) -> str:
        name = approach.sender.title()
        return (
            f"{name} wants {approach.amount} for a joint venture, and promises "
            f"{approach.amount + _gain(approach)} after {approach.term} turns. "
            f"{name} will hold the takings."
        )

    def outcomes(self, table: Table, approach: Approach) -> tuple[str, str]:
        name = approach.sender.title()
        due, owed = lend.repayment(table, approach.amount, approach.interest, approach.term, 0)
        left = approach.amount * numbers(table).partnership.cheat_returns // 100
        return (
            f"On turn {due} you get {owed}, or only {left} if {name} cheats.",
            f"{name} is a little hurt.",
        )

    def is_open(self, table: Table, approach: Approach) -> bool:
        has_time = table.now + approach.term <= table.terms.turns
        return has_time and partnerships.kept_by(table, approach.sender) is None

    def accept(self, table: Table, approach: Approach) -> None:
        deal = Partnership(
            keeper=approach.sender,
            partner=approach.to,
            amount=table.pay(approach.to, COMMONS, approach.amount),
            interest=approach.interest,
            issued=table.now,
            due=table.now + approach.term,
        )
        known(table).partnerships.append(deal)
        feelings.feel(table, approach.sender, "helped", approach.to)


class TipForSale(DealRule):
    """A true tip and a lie have the same terms, and do the same until their legend's turn."""

    def drafts(self, table: Table, sender: str, to: str) -> Iterator[tuple[str, Approach]]:
        if due := claims.omen_due(table):
            rules = numbers(table).tip
            price = rules.price if to == PATRON else rules.among_creatures
            draft = Approach(kind="tip", sender=sender, to=to, amount=price, due=due)
            if claims.is_sure_of(table, sender, due):
                yield "tip", draft
            yield LIE, draft

    def pitch(self, table: Table, approach: Approach, word: str) -> str:
        truth = "a false tip" if word == LIE else "a true tip"
        return f"sells {truth} for {approach.amount}, which will go on your record"

    def terms(self, table: Table, approach: Approach) -> str:
        return (
            f"{approach.sender.title()} claims to know the legend of turn {approach.due}, "
            f"and will tell it for {approach.amount}."
        )

    def outcomes(self, table: Table, approach: Approach) -> tuple[str, str]:
        share = numbers(table).tip.heat_share
        return (
            f"You hear a good and its course, which may be a lie. A win on it brings only {share}% "
            "of the usual heat, unless you foresee that legend yourself.",
            "Nothing follows.",
        )

    def is_open(self, table: Table, approach: Approach) -> bool:
        return approach.due > table.now

    def accept(self, table: Table, approach: Approach) -> None:
        name, claim = approach.sender, hidden(table).pitches.pop(approach.id)
        table.pay(approach.to, name, approach.amount)
        if claim != claims.the_truth(table, name, claim.due):
            advance(table, name, "swindler")
        if approach.to != PATRON:
            claims.hear(table, approach.to, claim, sealed=True)
            return
        told = claim.model_dump(include={"good", "rising", "due"})
        known(table).bought.append(BoughtTip(seller=name, **told))
        table.emit(TipBoughtEvent, creature=name, **told)

    def decline(self, table: Table, approach: Approach, *, ignored: bool) -> None:
        name, claim = approach.sender, hidden(table).pitches.pop(approach.id)
        if approach.to == PATRON:
            was_true = claim == claims.the_truth(table, name, claim.due)
            count(hidden(table).plots[name].unseen, "true tips" if was_true else "lies")


class Blackmail(DealRule):
    """The Patron's secret is its deeds, and a neighbour's is its agenda."""

    def drafts(self, table: Table, sender: str, to: str) -> Iterator[tuple[str, Approach]]:
        rules = numbers(table).blackmail
        draft = Approach(kind="blackmail", sender=sender, to=to, amount=rules.among_creatures)
        if to == PATRON:
            knows = sum(deed.weight for deed in heat.witnessed(table, sender) if not deed.reported)
            if knows < rules.knows_from or table.world.case:
                return
            draft.amount = rules.price + knows * rules.per_weight // 100
        if self.is_open(table, draft):
            yield "blackmail", draft

    def pitch(self, table: Table, approach: Approach, word: str) -> str:
        return f"demands {approach.amount} for your silence"

    def terms(self, table: Table, approach: Approach) -> str:
        threat = "tell the Heron" if approach.to == PATRON else "tell the Patron your secret aim"
        return f"{approach.sender.title()} demands {approach.amount}, or will {threat}."

    def outcomes(self, table: Table, approach: Approach) -> tuple[str, str]:
        name, turns = approach.sender.title(), table.rules.bribe.hush_turns
        return (
            f"{name} swears to keep silent for {turns} turns.",
            f"{name} reports you: {table.rules.social.report_heat} heat.",
        )

    def is_open(self, table: Table, approach: Approach) -> bool:
        if approach.to == PATRON:
            return not bribe.is_hushed(table, approach.sender)
        knows = approach.to in hidden(table).plots[approach.sender].knows
        return knows and not agendas.is_out(table, approach.to)

    def accept(self, table: Table, approach: Approach) -> None:
        name = approach.sender
        paid = table.pay(approach.to, name, approach.amount)
        if approach.to == PATRON:
            bribe.hush(table, name)
            dealt(table, name, "blackmail", paid)
        else:
            hidden(table).plots[name].knows.remove(approach.to)
            feelings.feel(table, approach.to, "blackmailed", name)

    def decline(self, table: Table, approach: Approach, *, ignored: bool) -> None:
        if approach.to != PATRON:
            agendas.reveal(table, approach.to, approach.sender)
            feelings.feel(table, approach.to, "blackmailed", approach.sender)
            return
        social.report(table, approach.sender)
        heat.warm(table, numbers(table).blackmail.ignored_heat * ignored, "ignored blackmail")


class SecretForSale(DealRule):
    """An ally, or one who was, sells what it learned."""

    def drafts(self, table: Table, sender: str, to: str) -> Iterator[tuple[str, Approach]]:
        learned = hidden(table).plots[sender].knows
        about = next((name for name in learned if not agendas.is_out(table, name)), None)
        if to == PATRON and about and table.now >= numbers(table).errands.from_turn:
            price = numbers(table).secret_price
            yield "expose", Approach(kind="secret", sender=sender, to=to, amount=price, about=about)

    def pitch(self, table: Table, approach: Approach, word: str) -> str:
        return f"sells {str(approach.about).title()}'s secret for {approach.amount}"

    def terms(self, table: Table, approach: Approach) -> str:
        return (
            f"{approach.sender.title()} knows what {str(approach.about).title()} really wants, "
            f"and will tell it for {approach.amount}."
        )

    def outcomes(self, table: Table, approach: Approach) -> tuple[str, str]:
        return f"You learn {str(approach.about).title()}'s agenda, for certain.", "Nothing follows."

    def is_open(self, table: Table, approach: Approach) -> bool:
        return not agendas.is_out(table, str(approach.about))

    def accept(self, table: Table, approach: Approach) -> None:
        table.pay(PATRON, approach.sender, approach.amount)
        agendas.reveal(table, str(approach.about), approach.sender)
        feelings.feel(table, str(approach.about), "sold_out", approach.sender)


class CounterOffer(DealRule):
    """It comes of an answer to a move, and is that move again on the creature's terms."""

    def pitch(self, table: Table, approach: Approach, word: str) -> str:
        return COUNTER

    def terms(self, table: Table, approach: Approach) -> str:
        name, move = approach.sender.title(), approach.move
        if isinstance(move, Lend):
            return f"{name} would borrow {move.amount} for {move.term} turns at {move.interest}%."
        favour = "a dump" if isinstance(move, Bribe) and move.buys == "dump" else "silence"
        return f"{name} wants {approach.amount} for {favour}."

    def outcomes(self, table: Table, approach: Approach) -> tuple[str, str]:
        assert approach.move
        if isinstance(move := approach.move, Lend):
            due, owed = lend.repayment(table, move.amount, move.interest, move.term, 0)
            return f"{move.target.title()} owes you {owed} on turn {due}.", "Nothing follows."
        return moves.rule_for(move).outlook(table, move)[0], "Nothing follows."

    def is_open(self, table: Table, approach: Approach) -> bool:
        assert approach.move
        rule = moves.rule_for(approach.move)
        return rule.obstacle(table, approach.move, table.now) is None and _has_time(table)

    def accept(self, table: Table, approach: Approach) -> None:
        assert approach.move
        table.pay(PATRON, ESCROW, approach.amount)
        moves.rule_for(approach.move).settle(table, approach.move, ["accept"])


DEALS: dict[ApproachKind, DealRule] = {
    "plea": Plea(),
    "tip": TipForSale(),
    "blackmail": Blackmail(),
    "partnership": Partnering(),
    "secret": SecretForSale(),
    "counter": CounterOffer(),
}
