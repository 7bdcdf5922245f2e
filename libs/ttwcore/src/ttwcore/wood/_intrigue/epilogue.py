"""The ending's account of the year: who did what, what each wanted, what the Patron missed."""

from collections.abc import Iterator, Mapping

from ttwcore.contracts.intrigue import AgendaView
from ttwcore.wood._intrigue import agendas
from ttwcore.wood._intrigue.parts import hidden, known
from ttwcore.wood.table import Table

A_CASE = 3
"""So many clues should have been enough."""
# `{n}` is a sum, `{times}` a count in words, and `{tips}` a count of tips.
_DEEDS = {
    "fled": "Ran off with {n} of your pebbles.",
    "cheated": "Cheated you of {n} as your partner.",
    "absconded": "Took {n} from your hoard.",
    "defaulted": "Left {n} of its debts to you unpaid.",
    "blackmail": "Had {n} out of you by blackmail.",
    "pocketed": "Pocketed {n} in bribes, and did nothing for it.",
    "lies": "Sold you a lie {times}.",
    "testified": "Testified against you {times}.",
    "shared": "Made you {n} as your partner.",
    "true tips": "Sold you a true tip {times}.",
    "gifts": "Gave you {n} in gifts.",
}
_UNSEEN = {
    "letters": "Its unsigned letters brought you {n} heat.",
    "true tips": "You passed over a true tip {times}.",
    "lies": "It tried to sell you a lie {times}.",
    "false answers": "It lied to your face {times}.",
}
_LOSSES = ("fled", "cheated", "absconded", "defaulted", "blackmail", "pocketed")


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _told(words: Mapping[str, str], tally: Mapping[str, int]) -> list[str]:
    counted = ((text, tally[what]) for what, text in words.items() if tally.get(what))
    return [text.format(n=count, times=_times(count)) for text, count in counted]


def unmasked(table: Table) -> dict[str, AgendaView]:
    return {
        name: AgendaView(
            key=plot.agenda,
            title=agendas.entry(table, plot.agenda).title,
            achieved=plot.achieved,
            wanted=agendas.wish(table, name),
            guess=known(table).files[name].guess,
            points=agendas.points_for(table, name),
            deeds=tuple(_told(_DEEDS, known(table).files[name].dealings)),
            missed=tuple(_missed(table, name)),
        )
        for name, plot in hidden(table).plots.items()
    }


def _missed(table: Table, name: str) -> Iterator[str]:
    file, plot = known(table).files[name], hidden(table).plots[name]
    if file.guess != plot.agenda and (clues := file.suspicions.get(plot.agenda, 0)) >= A_CASE:
        yield f"It left {clues} clues to this."
    yield from _told(_UNSEEN, plot.unseen)
    if ignored := file.dealings.get("ignored"):
        yield f"You left it waiting at your door {_times(ignored)}."


def year(table: Table) -> tuple[str, ...]:
    return (*_in_court(table), *(_among_creatures(table) if table.world.intrigue else ()))


def _in_court(table: Table) -> Iterator[str]:
    tried, convicted = table.world.cases, table.patron.convictions
    called = f"The Heron called you to court {_times(tried)}"
    if not tried:
        yield "The Heron never called you to court."
    elif convicted:
        yield f"{called}, and convicted you {_times(convicted)}."
    else:
        yield f"{called}, and never proved a thing."


def _among_creatures(table: Table) -> Iterator[str]:
    files, plots = known(table).files, hidden(table).plots
    lost = {name: sum(one.dealings.get(what, 0) for what in _LOSSES) for name, one in files.items()}
    made = {name: one.dealings.get("shared", 0) for name, one in files.items()}
    if lost[worst := max(lost, key=lost.__getitem__)]:
        yield f"{worst.title()} cost you most: {lost[worst]} pebbles."
    if made[best := max(made, key=made.__getitem__)]:
        yield f"{best.title()} was your best partner, and made you {made[best]}."
    right = sum(files[name].guess == plot.agenda for name, plot in plots.items())
    won = sum(plot.achieved for plot in plots.values())
    yield f"You knew {right} of {len(plots)} agendas, and {won} of them came off."
