"""Dealing the agendas, guessing at them, giving them away, and judging them at the ending."""

from itertools import cycle

from ttwcore.contracts import dice
from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.contracts.events.intrigue import AgendaRevealedEvent, GuessEvent, UnmaskingEvent
from ttwcore.contracts.intrigue import Guess
from ttwcore.contracts.names import PATRON
from ttwcore.wood._intrigue.parts import hidden, known, numbers
from ttwcore.wood._intrigue.rules import Agenda
from ttwcore.wood._intrigue.state import File, Intrigue, Plot, Secrets, Word
from ttwcore.wood.table import Table, Terms
from ttwcore.wood.world import COMMONS


def deal(terms: Terms) -> tuple[Intrigue, Secrets]:
    """No two creatures share an agenda, unless there are too few or the player chose them."""
    assert terms.rules.intrigue
    cast, chosen = terms.rules.creatures, dict(terms.agendas)
    deck = dice.shuffled(terms.rules.intrigue.agendas, terms.seed, "agendas")
    left = cycle([key for key in deck if key not in chosen.values()] or deck)
    plots = {name: Plot(agenda=chosen.get(name) or next(left)) for name in cast}
    for name, plot in plots.items():
        plot.about = _object(terms, name, plot.agenda)
    seen = Intrigue(
        records={name: Word() for name in (PATRON, *cast)}, files={name: File() for name in cast}
    )
    return seen, Secrets(plots=plots)


def _object(terms: Terms, name: str, agenda: str) -> str | None:
    cast = terms.rules.creatures
    if agenda == "hoarder":
        others = [good for good in terms.rules.goods if good != cast[name].makes]
    elif agenda in ("vendetta", "guardian"):
        others = [other for other in cast if other != name]
    else:
        return None
    return dice.shuffled(others, terms.seed, "object", name)[0]


def entry(table: Table, key: str) -> Agenda:
    return next(one for name, one in numbers(table).agendas.items() if name == key)


def wish(table: Table, creature: str) -> str:
    """What it wants, worded to follow "to"."""
    plot = hidden(table).plots[creature]
    rules = entry(table, plot.agenda)
    return filled(table, rules.wish, plot.about).replace("{goal}", str(rules.goal))


def filled(table: Table, text: str, about: str | None) -> str:
    shown = about.title() if about and about in table.rules.creatures else about
    return text.replace("{about}", shown or "")


def note_guess(table: Table, guess: Guess) -> None:
    if table.rules.intrigue is None:
        raise Refusal("this story's creatures have no agendas")
    if table.world.ending:
        raise Refusal("the story has ended, and the guesses are scored")
    catalogue = table.rules.intrigue.agendas
    for field, name, names in (
        ("creature", guess.creature, table.rules.creatures),
        ("agenda", guess.agenda, catalogue),
    ):
        if name is not None and name not in names:
            raise BadInput(f"{field}: {name!r} is unknown; use one of {', '.join(names)}")
    known(table).files[guess.creature].guess = guess.agenda
    title = guess.agenda and entry(table, guess.agenda).title
    table.emit(GuessEvent, creature=guess.creature, agenda=guess.agenda, title=title)


def is_out(table: Table, creature: str) -> bool:
    return known(table).files[creature].agenda is not None


def reveal(table: Table, creature: str, by: str) -> None:
    """The Patron learns its agenda, and that becomes the guess on its card."""
    if not is_out(table, creature):
        file, key = known(table).files[creature], hidden(table).plots[creature].agenda
        file.agenda = file.guess = key
        title = entry(table, key).title
        table.emit(AgendaRevealedEvent, creature=creature, agenda=key, title=title, by=by)


def learn_of_each_other(table: Table, allies: tuple[str, str]) -> None:
    """Does nothing in a story with no intrigue."""
    if table.world.secrets:
        for one, other in (allies, allies[::-1]):
            if other not in table.world.secrets.plots[one].knows:
                table.world.secrets.plots[one].knows.append(other)


def hexes_to_secret(table: Table) -> int | None:
    every = numbers(table).hexes_per_secret
    left = not all(is_out(table, name) for name in table.rules.creatures)
    return every - known(table).hexes_paid % every if left else None


def count_hex(table: Table, unit: str) -> None:
    """Every so many paid hexes, the unit stumbles on a neighbour's agenda."""
    if table.world.intrigue is None:
        return
    is_due = hexes_to_secret(table) == 1
    table.world.intrigue.hexes_paid += 1
    left = [name for name in table.rules.creatures if not is_out(table, name)]
    if is_due and (left := [name for name in left if name != unit] or left):
        reveal(table, left[table.draw(len(left), "hex secret")], unit)


def points_for(table: Table, creature: str) -> int:
    rules, guess = numbers(table).guesses, known(table).files[creature].guess
    if guess is None:
        return 0
    return rules.right if guess == hidden(table).plots[creature].agenda else -rules.wrong


def points(table: Table) -> int:
    """Nothing before the ending, when the score would give a right guess away."""
    if table.world.secrets is None or not table.world.ending:
        return 0
    return sum(points_for(table, name) for name in table.rules.creatures)


def unmask(table: Table) -> None:
    """All are judged before any prize is paid, since some agendas turn on a purse."""
    plots = hidden(table).plots
    for name, plot in plots.items():
        plot.achieved = _is_achieved(table, name, plot)
    for name, plot in plots.items():
        table.pay(COMMONS, name, numbers(table).prize * plot.achieved)
        table.emit(
            UnmaskingEvent,
            creature=name,
            agenda=plot.agenda,
            title=entry(table, plot.agenda).title,
            wanted=wish(table, name),
            achieved=plot.achieved,
        )


def _is_achieved(table: Table, name: str, plot: Plot) -> bool:
    purses = table.world.accounts
    if plot.progress < entry(table, plot.agenda).goal:
        return False
    if plot.agenda == "vendetta" and plot.about:
        return purses[plot.about] < purses[name]
    if plot.agenda == "guardian" and plot.about:
        return purses[plot.about] >= table.rules.start.creature_pebbles
    return True
