"""Magistrate Heron's investigation: testimony, evidence, verdict, a turn for each."""

from collections.abc import Mapping

from ttwcore.contracts.creature import Offer
from ttwcore.contracts.events.court import (
    CitedDeed,
    EvidenceEvent,
    InvestigationEvent,
    TestimonyEvent,
    Witness,
)
from ttwcore.wood._intrigue.parts import dealt, holds
from ttwcore.wood._talk import chatter
from ttwcore.wood.court import _judgment, _weights, heat
from ttwcore.wood.moves import bribe, lend
from ttwcore.wood.society import feelings
from ttwcore.wood.table import Table
from ttwcore.wood.world import NEXT_STAGE, Case, CaseStage


def summons(table: Table, creature: str) -> Offer | None:
    """What a creature can say depends on what it knows, and on what it feels and owes."""
    case = table.world.case
    if case is None or case.stage != CaseStage.TESTIMONY:
        return None
    if not (heat.witnessed(table, creature) or heat.overheard(table, creature)):
        return None
    hushed = bribe.is_hushed(table, creature)
    indebted = lend.is_beholden(table, creature) and not feelings.is_wronged(table, creature)
    answers = (
        ["silent"] if _is_bound(table, creature, hushed or indebted) else ["testify", "silent"]
    )
    if hushed or feelings.is_friend(table, creature):
        answers.append("lie")
    return Offer(topic="heron", answers=tuple(answers))


def _is_bound(table: Table, creature: str, is_bought: bool) -> bool:
    """Nothing binds an informant, and one who would be the Patron's partner needs no buying."""
    if holds(table, creature, "partner"):
        return True
    return is_bought and not holds(table, creature, "informant")


def proceed(table: Table, statements: Mapping[str, str]) -> None:
    case = table.world.case
    if case is None:
        if table.patron.heat >= table.rules.heron.opens_at:
            _open(table, "heat")
    elif case.stage == CaseStage.VERDICT:
        _judgment.judge(table, case)
    else:
        if case.stage == CaseStage.TESTIMONY:
            _hear(table, case, statements)
        else:
            _examine(table, case)
        case.stage = NEXT_STAGE[case.stage]


def reckon(table: Table) -> None:
    """The story's last night: an open case, or a watched Patron, is tried at once."""
    case = table.world.case
    if case is None and not heat.is_watched(table):
        return
    case = case or _open(table, "reckoning")
    if case.stage == CaseStage.TESTIMONY:
        # With no turn left to decide in, all who know something say so, unless they are hushed.
        _hear(table, case, {name: "testify" for name in table.present() if summons(table, name)})
    if case.stage != CaseStage.VERDICT:
        _examine(table, case)
    _judgment.judge(table, case)


def _open(table: Table, cause: str) -> Case:
    world = table.world
    world.cases += 1
    world.case = Case(number=world.cases, opened=world.turn)
    table.emit(InvestigationEvent, case=world.cases, cause=cause)
    return world.case


def _hear(table: Table, case: Case, statements: Mapping[str, str]) -> None:
    heard = []
    for name, statement in statements.items():
        if statement == "testify" and _is_bound(table, name, bribe.is_hushed(table, name)):
            statement = "silent"
        case.statements[name] = statement
        speaks = statement == "testify"
        dealt(table, name, "testified", speaks)
        cites = tuple(
            CitedDeed(deed=deed.kind, turn=deed.turn, about=deed.about)
            for deed in heat.witnessed(table, name)
            if speaks
        )
        # To the court a lie is only a good word for the Patron, until it is caught.
        seen = "vouch" if statement == "lie" else statement
        hearsay = speaks and bool(heat.overheard(table, name))
        heard.append(Witness(creature=name, statement=seen, cites=cites, hearsay=hearsay))
    table.emit(TestimonyEvent, case=case.number, witnesses=tuple(heard))


def _examine(table: Table, case: Case) -> None:
    case.caught = [
        name
        for name, statement in case.statements.items()
        if statement == "lie" and table.chance(table.rules.heron.lie_caught, "caught", name)
    ]
    table.emit(
        EvidenceEvent,
        case=case.number,
        deeds=len(table.world.deeds),
        caught=tuple(case.caught),
        weight=weigh(table, case),
        quotes=chatter.quotations(table),
    )


def weigh(table: Table, case: Case) -> int:
    """The case against the Patron as it stands."""
    return _weights.total(table, case)
