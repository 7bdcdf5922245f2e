"""Scarcity: meals, fires, rot, harvests and wellbeing. A good that is not food is fuel."""

from ttwcore.contracts.events.market import HardshipEvent
from ttwcore.wood.table import Table
from ttwcore.wood.world import COMMONS


def need(table: Table, good: str) -> int:
    """Units of a good that one creature can use in this turn."""
    if table.rules.goods[good].food:
        return 1
    living = table.rules.living
    return living.winter_fire if table.chapter(table.world.turn).winter else living.fire


def lacks(table: Table, name: str) -> tuple[str, ...]:
    """What will not last two turns. A cold night comes before a thin meal."""
    stock = table.world.creatures[name].stock
    short = [
        good
        for good, held in stock.items()
        if good != table.makes(name) and held < 2 * need(table, good)
    ]

    def urgency(good: str) -> tuple[int, bool, int]:
        dearness = table.world.marks[good] // table.rules.goods[good].price
        return stock[good] // need(table, good), table.rules.goods[good].food, dearness

    return tuple(sorted(short, key=urgency))


def spoiled(table: Table, good: str, qty: int, holder: str) -> int:
    """The rot on a pile, with the fraction of a unit left to chance."""
    hundredths = qty * table.rules.goods[good].rot
    return (hundredths + table.draw(100, "rot", holder, good)) // 100 if hundredths else 0


def pass_the_night(table: Table) -> None:
    living = table.rules.living
    hungry, cold = [], []
    for name, creature in table.present().items():
        foods, is_cold = _eat(table, name), not _keep_warm(table, name)
        change = (living.wellbeing - creature.wellbeing) * living.wellbeing_pull // 100
        change += (foods - 2) * living.per_food - is_cold * living.cold
        creature.wellbeing = max(living.wellbeing_floor, min(100, creature.wellbeing + change))
        if foods < 2:
            hungry.append(name)
        if is_cold:
            cold.append(name)
        table.pay(name, COMMONS, living.rent + living.doctor * ((foods < 2) + is_cold))
        _harvest(table, name)
        _share_out(table, name)
    if hungry or cold:
        table.emit(HardshipEvent, hungry=tuple(hungry), cold=tuple(cold))


def _eat(table: Table, name: str) -> int:
    """A meal takes at most one unit of each food, the most perishable first."""
    stock, goods = table.world.creatures[name].stock, table.rules.goods
    larder = [good for good, rules in goods.items() if rules.food and stock[good]]
    meal = sorted(larder, key=lambda good: -goods[good].rot)[: table.rules.living.meal]
    for good in meal:
        table.bring(name, good, -1)
    return len(meal)


def _keep_warm(table: Table, name: str) -> bool:
    """Burns the night's share of every fuel. False if any ran short."""
    stock, enough = table.world.creatures[name].stock, True
    for fuel in table.rules.fuels:
        enough &= stock[fuel] >= need(table, fuel)
        table.bring(name, fuel, -min(stock[fuel], need(table, fuel)))
    return enough


def _harvest(table: Table, name: str) -> None:
    living, creature = table.rules.living, table.world.creatures[name]
    for good, held in creature.stock.items():
        table.bring(name, good, -spoiled(table, good, held, name))
    good = table.makes(name)
    crop = table.rules.creatures[name].harvest - (creature.wellbeing < living.weak_below)
    table.bring(name, good, min(crop, living.store - creature.stock[good]))


def _share_out(table: Table, name: str) -> None:
    """Tithes and alms keep pebbles going round, so that a long story never stops trading."""
    living, pebbles = table.rules.living, table.world.accounts[name]
    table.pay(name, COMMONS, (pebbles - living.tithe_above) * living.tithe // 100)
    if pebbles < living.alms_below:
        table.pay(COMMONS, name, living.alms)
