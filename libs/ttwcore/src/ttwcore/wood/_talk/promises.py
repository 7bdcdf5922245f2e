"""Promises: trust now, against something that the rules check later."""

from ttwcore.contracts.events.intrigue import AgendaRevealedEvent, ApproachClosedEvent
from ttwcore.contracts.events.moves import LoanEvent, MoveEvent
from ttwcore.contracts.events.talk import PromiseSettledEvent, TalkEvent
from ttwcore.contracts.moves import AnyMove, Lend, Short
from ttwcore.contracts.names import PATRON
from ttwcore.contracts.talk import PromiseKind, PromiseView, Speech, TalkResponse
from ttwcore.contracts.talk_jobs import TalkOption
from ttwcore.wood._intrigue import records
from ttwcore.wood._talk import ties
from ttwcore.wood._talk.act import ActRule, Options
from ttwcore.wood._talk.state import Promise
from ttwcore.wood.moves import lend
from ttwcore.wood.moves.rule import Outlook
from ttwcore.wood.table import Table

KINDS: tuple[PromiseKind, ...] = ("no_short", "lend", "quiet")


def _terms(table: Table, name: str, kind: str | None) -> str:
    """Worded to follow "You promise"."""
    if kind == "lend":
        least = ties.numbers(table).promise.least_loan
        return f"to offer {name.title()} a fair loan of {least} or more"
    if kind == "no_short":
        return f"not to short {table.makes(name)}"
    return f"not to accuse {name.title()}, ask others about it, or buy its secret"


def _why_void(table: Table, speech: Speech) -> str | None:
    name, made = speech.target, ties.talk(table).promises
    if any((one.creature, one.kind) == (name, speech.about) for one in made):
        return "You have promised that already"
    if speech.about == "no_short" and table.makes(name) in table.world.shorts:
        return f"You are short of {table.makes(name)} now"
    if table.now + ties.numbers(table).promise.turns > table.terms.turns:
        return "The story ends too soon for a promise to be tested"
    return None


def _trust(table: Table, name: str) -> int:
    """The loyal set most store by a promise, and nobody by the word of one who has broken many."""
    loyalty = table.rules.creatures[name].traits.loyalty
    broken = records.tally(table, PATRON).broken
    change = ties.numbers(table).promise.trust * loyalty // 100 // (1 + broken)
    return ties.worn(table, name, "promise", change)


class Pledge(ActRule):
    def abouts(self, table: Table, name: str) -> dict[str, str]:
        labels = (f"Not to short {table.makes(name)}", "To lend", "To keep quiet")
        return dict(zip(KINDS, labels, strict=True))

    def outlook(self, table: Table, speech: Speech) -> Outlook:
        name, rules = speech.target, ties.numbers(table).promise
        if reason := _why_void(table, speech):
            return f"{reason}, so nothing changes.", "None."
        when = "by" if speech.about == "lend" else "until"
        grudge = -table.rules.feelings.triggers["promise_broken"].change
        return (
            f"You promise {_terms(table, name, speech.about)} {when} turn "
            f"{table.now + rules.turns}. {name.title()} may warm to you by {_trust(table, name)}.",
            f"Breaking it costs {grudge} of its feeling and {rules.broken_reputation} reputation, "
            "and goes on your record.",
        )

    def put(self, table: Table, speech: Speech) -> str:
        return f"The Patron promises {_terms(table, speech.target, speech.about)}."

    def options(self, table: Table, speech: Speech) -> Options:
        if _why_void(table, speech):
            return {
                "dodge": TalkOption(
                    means="shrug", gist="That promise means nothing now.", assents=False
                )
            }
        return {
            "yield": TalkOption(means="trust it", gist="You believe the promise.", assents=True),
            "defy": TalkOption(
                means="doubt it", gist="You do not trust the promise.", assents=False
            ),
        }

    def apply(self, table: Table, speech: Speech, response: TalkResponse) -> str:
        if reason := _why_void(table, speech):
            return f"{reason}, so nothing changes."
        name, due = speech.target, table.now + ties.numbers(table).promise.turns
        moved = ties.move_feeling(
            table, name, "promise", _trust(table, name) * (response == "yield")
        )
        kind = next(kind for kind in KINDS if kind == speech.about)
        ties.talk(table).promises.append(Promise(creature=name, kind=kind, due=due))
        terms = _terms(table, name, kind)
        return f"You have promised {terms}, to be judged by turn {due}. {ties.told(speech, moved)}"


def as_seen(table: Table, name: str) -> list[PromiseView]:
    return [
        PromiseView(
            kind=one.kind, text=f"You promised {_terms(table, name, one.kind)}.", due=one.due
        )
        for one in ties.talk(table).promises
        if one.creature == name
    ]


def warning(table: Table, doing: AnyMove | Speech) -> str:
    """To follow the risk of a move or a line, if it would break a promise."""
    for promise in table.world.talk.promises if table.world.talk else ():
        if _would_break(table, promise, doing):
            return f" This breaks your promise to {promise.creature.title()}."
    return ""


def _would_break(table: Table, promise: Promise, doing: AnyMove | Speech) -> bool:
    if isinstance(doing, Speech):
        concerns = {"accuse": doing.target, "ask": doing.about}.get(doing.act)
        return promise.kind == "quiet" and concerns == promise.creature
    is_short = isinstance(doing, Short) and doing.good == table.makes(promise.creature)
    return promise.kind == "no_short" and is_short


def review(table: Table, *, at_dusk: bool = False) -> None:
    """Holds each promise against the events of this input. One made to an exile lapses."""
    for promise in list(table.world.talk.promises if table.world.talk else ()):
        if promise.creature not in table.present():
            ties.talk(table).promises.remove(promise)
        elif _is_done(table, promise):
            _settle(table, promise, kept=promise.kind == "lend")
        elif at_dusk and promise.due <= table.now:
            _settle(table, promise, kept=promise.kind != "lend")


def _is_done(table: Table, promise: Promise) -> bool:
    """Whether the Patron has just done the thing that the promise is about."""
    name, least = promise.creature, ties.numbers(table).promise.least_loan
    is_buying = any(isinstance(event, ApproachClosedEvent) for event in table.events[:1])
    for event in table.events:
        match promise.kind, event:
            case "lend", LoanEvent() if event.creature == name and event.amount >= least:
                return True
            case "lend", MoveEvent(move=Lend() as loan) if loan.target == name:
                is_fair = not lend.is_usury(table, loan.interest, loan.term)
                if loan.amount >= least and is_fair and lend.is_acceptable(table, loan):
                    return True
            case _, MoveEvent() if _would_break(table, promise, event.move):
                return True
            case _, TalkEvent(act=act, about=about, creature=target):
                if _would_break(table, promise, Speech(target=target, act=act, about=about)):
                    return True
            case "quiet", AgendaRevealedEvent() if is_buying and event.creature == name:
                return True
    return False


def _settle(table: Table, promise: Promise, *, kept: bool) -> None:
    name, rules = promise.creature, ties.numbers(table).promise
    ties.talk(table).promises.remove(promise)
    terms = _terms(table, name, promise.kind)
    table.emit(PromiseSettledEvent, creature=name, kind=promise.kind, text=terms, kept=kept)
    records.note_deal(table, PATRON, f"Promised {terms}: {'kept' if kept else 'broken'}", held=kept)
    if not kept:
        table.repute(-rules.broken_reputation)
        ties.move_feeling(table, name, "promise_broken")
        return
    # It wears like the promise itself, since most promises cost nothing to keep.
    thanks = ties.worn(table, name, "promise", table.rules.feelings.triggers["promise_kept"].change)
    ties.move_feeling(table, name, "promise_kept", thanks)
    table.repute(rules.kept_reputation * (thanks > 0 and promise.kind == "lend"))
