"""The parts from which a move builds its desk. They read only what the Patron may know."""

from collections.abc import Callable, Iterable

from ttwcore.contracts.desk import Control, Pick, Value
from ttwcore.wood import legends
from ttwcore.wood.society import feelings
from ttwcore.wood.table import Table


def creature(
    table: Table,
    field: str = "target",
    label: str = "To",
    *,
    place: int | None = None,
    sets: Callable[[str], dict[str, Value]] = lambda _: {},
) -> Control:
    picks = (
        Pick(value=name, label=name.title(), sets=sets(name)) for name in table.rules.creatures
    )
    return Control(field=field, label=label, widget="creature", picks=tuple(picks), place=place)


def good(goods: Iterable[str]) -> Control:
    picks = tuple(Pick(value=name, label=name) for name in goods)
    return Control(field="good", label="Good", widget="good", picks=picks)


def number(field: str, label: str, low: int, high: int, unit: str = "") -> Control:
    return Control(field=field, label=label, widget="number", low=low, high=high, unit=unit)


def by_liking(table: Table, fits: Callable[[str], bool] = lambda _: True) -> list[str]:
    """Every creature: first those at home who fit, and of equals the fondest of the Patron."""
    present = table.present()
    return sorted(
        table.rules.creatures,
        key=lambda name: (not (name in present and fits(name)), -feelings.sentiment(table, name)),
    )


def foreseen_good(table: Table, *, rising: bool) -> str:
    """The next good that the Patron knows will move this way, or else the first good."""
    cards = (legends.card(table.terms, due) for due in sorted(table.patron.foreseen))
    seen = (table.rules.legends[key] for key in cards)
    return next((one.good for one in seen if one.rising == rising), next(iter(table.rules.goods)))


def half_of(free: int, least: int, most: int) -> int:
    """About half of the free pebbles, as a round sum."""
    return max(least, min(free // 20 * 10, most))
