"""Acquittal, a fine, frozen pebbles, or the exile of an accomplice."""

from functools import partial

from ttwcore.contracts.events.court import ThawEvent, VerdictEvent
from ttwcore.contracts.names import HERON, PATRON
from ttwcore.wood.court import exile, heat
from ttwcore.wood.society import feelings
from ttwcore.wood.table import Table
from ttwcore.wood.world import FROZEN, Case

_COMPLICIT = ("corner", "tampering")


def pronounce(table: Table, case: Case, weight: int) -> None:
    heron, patron = table.rules.heron, table.patron
    if weight < heron.convict_from:
        table.emit(VerdictEvent, case=case.number, verdict="acquittal", weight=weight)
        heat.warm(table, min(0, heron.heat_after_acquittal - patron.heat), "acquittal")
        for deed in table.world.deeds:
            deed.weight = deed.weight * heron.acquitted_keep // 100
    else:
        _convict(table, case, weight)
        table.world.deeds = []
        heat.warm(table, min(0, heron.heat_after_conviction - patron.heat), "conviction")
    table.world.case = None


def _convict(table: Table, case: Case, weight: int) -> None:
    heron, patron = table.rules.heron, table.patron
    patron.convictions += 1
    table.repute(-heron.convicted_reputation)
    gains = sum(deed.gain for deed in table.world.deeds)
    fine = heron.fine * patron.convictions + gains * heron.gains_forfeit // 100
    table.charge(HERON, fine)
    table.note("fine")
    convicted = partial(VerdictEvent, case=case.number, weight=weight, fine=fine)

    if weight < heron.harsh_from:
        table.emit(convicted, verdict="fine")
    elif accomplice := _accomplice(table, case):
        table.emit(convicted, verdict="exile", creature=accomplice)
        table.repute(-heron.exile_reputation)
        for name in table.present():
            feelings.feel(table, name, "scapegoated" if name == accomplice else "saw_exile")
        exile.banish(table, accomplice, "verdict")
        table.note("exile", accomplice)
    else:
        frozen = table.pay(PATRON, FROZEN, table.world.accounts[PATRON] * heron.frozen_share // 100)
        patron.thaws = table.world.turn + table.rules.story.chapter_turns
        if table.rules.explain:
            patron.thaws = min(patron.thaws, table.terms.turns)
        table.emit(convicted, verdict="frozen", frozen=frozen, thaws=patron.thaws)


def _accomplice(table: Table, case: Case) -> str | None:
    """A liar who was caught, or a partner in crime who did not turn witness."""
    partners = [deed.witness for deed in table.world.deeds if deed.kind in _COMPLICIT]
    for name in (*case.caught, *partners):
        if name in table.present() and case.statements.get(name) != "testify":
            return name
    return None


def thaw(table: Table, *, now: bool = False) -> None:
    thaws = table.patron.thaws
    if thaws is not None and (now or table.world.turn >= thaws):
        table.patron.thaws = None
        table.emit(ThawEvent, amount=table.pay(FROZEN, PATRON, table.world.accounts[FROZEN]))
