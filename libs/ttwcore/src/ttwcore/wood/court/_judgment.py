"""A verdict with its reasons, and the warning of a trial on the story's last night."""

from collections.abc import Iterator

from ttwcore.contracts.events.court import JudgmentEvent, WarningEvent
from ttwcore.contracts.names import HERON, PATRON
from ttwcore.wood.court import _weights, verdicts
from ttwcore.wood.moves import corner, short
from ttwcore.wood.table import Table
from ttwcore.wood.world import FROZEN, Case, CaseStage, World

NOTICE = 5
"""So many turns before the ending, the warning begins."""


def judge(table: Table, case: Case) -> None:
    weight, heron = _weights.total(table, case), table.rules.heron
    if not table.rules.explain:
        verdicts.pronounce(table, case, weight)
        return
    lines, before = _weights.lines(table, case), table.world.model_copy(deep=True)
    verdicts.pronounce(table, case, weight)
    table.emit(
        JudgmentEvent,
        case=case.number,
        lines=lines,
        weight=weight,
        convicts_at=heron.convict_from,
        harsh_at=heron.harsh_from,
        took=tuple(_taken(before, table.world)),
    )


def _taken(before: World, after: World) -> Iterator[str]:
    paid = after.accounts[HERON] - before.accounts[HERON]
    owed = after.patron.arrears.get(HERON, 0) - before.patron.arrears.get(HERON, 0)
    if paid + owed:
        yield f"A fine of {paid + owed:,} pebbles" + f", of which you still owe {owed}" * bool(owed)
    if frozen := after.accounts[FROZEN] - before.accounts[FROZEN]:
        yield f"{frozen} pebbles, frozen until turn {after.patron.thaws}"
    if lost := before.patron.reputation - after.patron.reputation:
        yield f"{lost} reputation"
    for name, creature in after.creatures.items():
        if creature.returns != before.creatures[name].returns:
            yield f"{name.title()}, exiled until turn {creature.returns}"
    for loan in before.loans:
        if loan.lender == PATRON and loan not in after.loans:
            yield f"Your loan of {loan.principal} to {loan.borrower.title()}"
    for good in sorted(before.hoards.keys() - after.hoards.keys()):
        yield f"Your hoard of {good}, which cost {before.hoards[good].cost}"


def warning(table: Table) -> str | None:
    """It counts the heat of closing every position, since the ending closes them."""
    world, watch_from = table.world, table.rules.heron.watch_from
    if world.ending or table.terms.turns - table.now > NOTICE:
        return None
    night = f"The books close on turn {table.terms.turns}"
    if world.case:
        is_cut_short = world.case.opened + len(CaseStage) > table.terms.turns
        return f"{night}, so your case is judged that night." if is_cut_short else None
    closing = sum(short.heat_on_closing(table, good) for good in world.shorts)
    closing += sum(corner.heat_on_selling(table, good) for good in world.hoards)
    if (heat := table.patron.heat) + closing < watch_from - table.rules.short.win_heat - NOTICE:
        return None
    more = f", and closing your positions would add {closing}" * bool(closing)
    return f"{night}. With heat of {watch_from} or more you are tried then. Yours is {heat}{more}."


def warn(table: Table) -> None:
    if table.rules.explain and (text := warning(table)):
        table.emit(WarningEvent, text=text)
