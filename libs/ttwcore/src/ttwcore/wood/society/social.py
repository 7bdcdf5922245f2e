"""The one social act that a creature may make in a turn."""

from collections.abc import Mapping

from ttwcore.contracts.creature import NONE, Claim
from ttwcore.contracts.events.society import (
    GossipEvent,
    PraiseEvent,
    ReportEvent,
    SlanderEvent,
    SqueezeEvent,
)
from ttwcore.wood._intrigue import claims
from ttwcore.wood.court import heat
from ttwcore.wood.moves import bribe, corner
from ttwcore.wood.society import feelings, pacts
from ttwcore.wood.table import Table


def acts(table: Table, name: str) -> tuple[str, ...]:
    """What its feelings allow."""
    creature, allowed = table.world.creatures[name], [NONE]
    if feelings.is_friend(table, name):
        allowed.append("praise")
    elif corner.kept_by(table, name):
        allowed.append("abscond")
    if feelings.is_wronged(table, name):
        allowed.append("slander")
        if feelings.remembers(table, name, "shorted") and _could_squeeze(table, name):
            allowed.append("squeeze")
    if feelings.is_hostile(table, name) and _could_report(table, name):
        allowed.append("report")
    if creature.hunch and not creature.hunch_is_card:
        allowed.append("gossip")
    if ally := pacts.ally(table, name):
        allowed.append(f"betray:{ally}")
    elif favourite := _favourite(table, name):
        allowed.append(f"court:{favourite}")
    return tuple(allowed)


def _could_squeeze(table: Table, name: str) -> bool:
    """A squeeze needs stock to hold back."""
    return table.world.creatures[name].stock[table.makes(name)] >= table.rules.market.sell_lot


def _could_report(table: Table, name: str) -> bool:
    fresh = any(not deed.reported for deed in heat.witnessed(table, name))
    return fresh and not table.world.case and not bribe.is_hushed(table, name)


def _favourite(table: Table, name: str) -> str | None:
    """Its suitor, if it bears no grudge; else the free neighbour that it likes best."""
    free = [other for other in table.present() if other != name and not pacts.ally(table, other)]
    suitor = table.world.creatures[name].suitor
    if suitor in free and not feelings.is_wronged(table, name, suitor):
        return suitor
    best = max(free, key=lambda other: feelings.sentiment(table, name, other), default=None)
    liked = best and feelings.sentiment(table, name, best) >= table.rules.pact.court_from
    return best if liked else None


def act(table: Table, chosen: Mapping[str, str]) -> None:
    suitors = {name: creature.suitor for name, creature in table.world.creatures.items()}
    for creature in table.world.creatures.values():
        creature.suitor = None
    for name, choice in chosen.items():
        verb, _, other = choice.partition(":")
        if verb == "court":
            _court(table, name, other, suitors[name] == other or chosen[other] == f"court:{name}")
        elif verb != NONE:
            _ACTS[verb](table, name)
            table.note(verb, name)


def _court(table: Table, name: str, other: str, mutual: bool) -> None:
    if pacts.ally(table, name) or pacts.ally(table, other):
        return
    if mutual:
        pacts.form(table, (name, other), brokered=False)
    else:
        table.world.creatures[other].suitor = name


def _listener(table: Table, name: str) -> str | None:
    others = [other for other in table.present() if other != name]
    return others[table.draw(len(others), "listener", name)] if others else None


def _praise(table: Table, name: str) -> None:
    rules = table.rules.social
    if table.patron.reputation < rules.praise_up_to:
        table.repute(rules.praise_reputation)
    table.emit(PraiseEvent, creature=name)
    if listener := _listener(table, name):
        feelings.feel(table, listener, "heard_well")


def _slander(table: Table, name: str) -> None:
    table.repute(-table.rules.social.slander_reputation)
    table.emit(SlanderEvent, creature=name)
    if listener := _listener(table, name):
        feelings.feel(table, listener, "heard_ill")
        heat.confide(table, name, listener)


def report(table: Table, name: str) -> None:
    for deed in heat.witnessed(table, name):
        deed.reported = True
    table.emit(ReportEvent, creature=name)
    heat.warm(table, table.rules.social.report_heat, "report")


def _squeeze(table: Table, name: str) -> None:
    table.move_price(table.makes(name), table.rules.social.squeeze_move)
    table.emit(SqueezeEvent, creature=name, good=table.makes(name))


def _gossip(table: Table, name: str) -> None:
    """A rumour passes on, and with it who started it."""
    hunch, listener = table.world.creatures[name].hunch, _listener(table, name)
    if hunch and listener:
        if (hearer := table.world.creatures[listener]).hunch is None:
            hearer.hunch, hearer.hunch_is_card = hunch, False
        heat.confide(table, name, listener)
        claims.hear(table, listener, Claim(source=name, **hunch.model_dump()))
        table.emit(
            GossipEvent, creature=name, listener=listener, good=hunch.good, rising=hunch.rising
        )


_ACTS = {
    "praise": _praise,
    "slander": _slander,
    "report": report,
    "squeeze": _squeeze,
    "gossip": _gossip,
    "betray": pacts.betray,
    "abscond": corner.abscond,
}
