"""The hidden deck. When a legend fires is common knowledge; which one is not."""

from ttwcore.contracts import dice
from ttwcore.contracts.events.story import ForesightEvent, LegendEvent
from ttwcore.wood.rules import Legend
from ttwcore.wood.table import Table, Terms


def card(terms: Terms, turn: int) -> str:
    """The key of the legend that fires at the end of `turn`."""
    index = turn // terms.rules.legend_every - 1
    rest = [key for key in terms.rules.legends if key not in terms.deck]
    first = [*terms.deck, *dice.shuffled(rest, terms.seed, "deck")]
    if index < len(first):
        return first[index]
    reshuffle, index = divmod(index - len(first), len(terms.rules.legends))
    return dice.shuffled(terms.rules.legends, terms.seed, "deck", reshuffle)[index]


def next_due(terms: Terms, after: int) -> int | None:
    """The first turn past `after` on which a legend fires, if the story lasts that long."""
    due = (after // terms.rules.legend_every + 1) * terms.rules.legend_every
    return due if due <= terms.turns else None


def foresee(table: Table, due: int) -> None:
    """Shows the Patron a card."""
    if due in table.patron.foreseen:
        return
    table.patron.foreseen.append(due)
    key = card(table.terms, due)
    legend = table.rules.legends[key]
    table.emit(
        ForesightEvent,
        legend=key,
        title=legend.title,
        good=legend.good,
        rising=legend.rising,
        due=due,
    )


def fire(table: Table) -> Legend | None:
    """Lands after clearing, so that it moves the price as promised whatever the creatures did."""
    turn = table.world.turn
    if turn % table.rules.legend_every:
        return None
    key = table.world.last_legend = card(table.terms, turn)
    legend = table.rules.legends[key]
    before = table.price(legend.good)
    table.sway_price(legend.good, legend.move)
    table.patron.foreseen = [due for due in table.patron.foreseen if due > turn]
    table.emit(
        LegendEvent,
        legend=key,
        title=legend.title,
        story=legend.story,
        history=legend.history,
        good=legend.good,
        rising=legend.rising,
        maker=table.spokesman(legend.good),
        before=before,
        price=table.price(legend.good),
    )
    return legend
