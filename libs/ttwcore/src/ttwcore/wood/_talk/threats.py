"""Threats, which silence a witness or hurry a debtor, and are evidence either way."""

from ttwcore.contracts.names import PATRON
from ttwcore.contracts.talk import DEBT, SILENCE, Speech, TalkResponse
from ttwcore.contracts.talk_jobs import TalkOption
from ttwcore.wood._talk import chatter, ties
from ttwcore.wood._talk.act import ActRule, Options
from ttwcore.wood.court import heat
from ttwcore.wood.moves import bribe, lend
from ttwcore.wood.moves.rule import Outlook
from ttwcore.wood.table import Table
from ttwcore.wood.world import Loan

NERVE = ((40, "scares easily"), (65, "may stand its ground"), (100, "is hard to scare"))
"""By the most spite that each holds for."""


def _loan(table: Table, name: str) -> Loan | None:
    loans = table.world.loans
    return next((one for one in loans if (one.lender, one.borrower) == (PATRON, name)), None)


def _can_yield(table: Table, speech: Speech) -> bool:
    name = speech.target
    if speech.about == DEBT and _loan(table, name) is None:
        return False
    is_fresh = ties.tie(table, name).uses.get(speech.act, 0) < ties.numbers(table).threat.yields
    return is_fresh or ties.has_leverage(table, name)


class Threat(ActRule):
    def abouts(self, table: Table, name: str) -> dict[str, str]:
        both = {SILENCE: "Keep silent", DEBT: "Pay up now"}
        is_a_debtor = _loan(table, name) and not table.world.case
        return dict(reversed(both.items())) if is_a_debtor else both

    def outlook(self, table: Table, speech: Speech) -> Outlook:
        name, rules = speech.target.title(), ties.numbers(table).threat
        evidence = f"It is evidence of weight {rules.weight}, and the Heron can quote it."
        defied = f"If defied you make an enemy and gain {rules.defied_heat} heat. {evidence}"
        if speech.about == DEBT and _loan(table, speech.target) is None:
            return f"{name} owes you nothing, and will defy you.", defied
        if not _can_yield(table, speech):
            return f"{name} has heard enough threats, and will defy you.", defied
        does = "settles its loan now, with the interest so far"
        if speech.about == SILENCE:
            does = (
                f"keeps silent for {table.rules.bribe.hush_turns} turns, unless it is an informant"
            )
        if ties.has_leverage(table, speech.target):
            return f"You have leverage: {name} {does}.", f"It resents you. {evidence}"
        spite = table.rules.creatures[speech.target].traits.spite
        nerve = next(words for most, words in NERVE if spite <= most)
        return f"{name} {nerve}. If it yields, it {does}, and resents you.", defied

    def put(self, table: Table, speech: Speech) -> str:
        demand = "repay your loan now" if speech.about == DEBT else "keep silent before the Heron"
        return f"The Patron threatens you, and demands that you {demand}."

    def options(self, table: Table, speech: Speech) -> Options:
        gist = "pay the Patron now" if speech.about == DEBT else "keep silent"
        gives_in = TalkOption(
            means="do as you are told",
            gist=f"You are frightened, and agree to {gist}.",
            assents=True,
        )
        defies = TalkOption(
            means="refuse, and tell the Heron",
            gist="You are not afraid, and you refuse.",
            assents=False,
        )
        if not _can_yield(table, speech):
            return {"defy": defies}
        if ties.has_leverage(table, speech.target):
            return {"yield": gives_in}
        return {"yield": gives_in, "defy": defies}

    def apply(self, table: Table, speech: Speech, response: TalkResponse) -> str:
        name, rules = speech.target, ties.numbers(table).threat
        chatter.put_on_record(table, "threat", name, rules.weight)
        if response == "defy":
            moved = ties.move_feeling(table, name, "defied")
            heat.warm(table, rules.defied_heat, "threat")
            return f"Defied: the Heron will hear of it. {ties.told(speech, moved)}"
        cooled = ties.told(speech, ties.move_feeling(table, name, "threatened"))
        if speech.about == DEBT and (loan := _loan(table, name)):
            repaid = lend.call_in(table, loan)
            return f"The loan is {'repaid' if repaid else 'called in, and falls short'}. {cooled}"
        bribe.hush(table, name)
        return f"It swears silence until turn {table.world.creatures[name].hushed_until}. {cooled}"
