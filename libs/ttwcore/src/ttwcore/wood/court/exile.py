"""Leaving the wood for a chapter, and coming back."""

from ttwcore.contracts.events.court import ExileEvent, ReturnEvent
from ttwcore.wood.table import Table
from ttwcore.wood.world import COMMONS


def banish(table: Table, name: str, cause: str) -> None:
    """Its debts, pacts and stakes lapse, and a hoard in its keeping is lost."""
    world, creature = table.world, table.world.creatures[name]
    creature.returns = world.turn + table.rules.story.chapter_turns
    creature.hunch = creature.suitor = None
    world.loans = [loan for loan in world.loans if loan.borrower != name]
    world.pacts = [pact for pact in world.pacts if name not in pact.members]
    world.tips = [tip for tip in world.tips if tip.target != name]
    for good in [good for good, hoard in world.hoards.items() if hoard.keeper == name]:
        world.supply[good] -= world.hoards.pop(good).qty
    table.emit(ExileEvent, creature=name, cause=cause, returns=creature.returns)


def welcome_back(table: Table) -> None:
    """The commons stakes a creature that comes home with nothing."""
    for name, creature in table.world.creatures.items():
        if creature.returns is not None and table.world.turn >= creature.returns:
            creature.returns = None
            fresh_start = table.rules.start.creature_pebbles // 2
            table.pay(COMMONS, name, fresh_start - table.world.accounts[name])
            table.emit(ReturnEvent, creature=name)
