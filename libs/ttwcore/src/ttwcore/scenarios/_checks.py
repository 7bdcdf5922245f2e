"""What makes a scenario unfit to play, beyond the shape of each field."""

from collections.abc import Collection, Iterator, Mapping

from ttwcore.board.checks import Fault
from ttwcore.contracts.base import plain_line
from ttwcore.contracts.creature import NONE, OMEN
from ttwcore.contracts.names import HERON, PATRON
from ttwcore.wood import _variety, world
from ttwcore.wood._talk import rules as talk
from ttwcore.wood.moves import MOVES
from ttwcore.wood.rules import Rules

ACCOUNTS = (world.COMMONS, world.EXCHANGE, world.ESCROW, world.MARGIN, world.FROZEN)
RESERVED = frozenset({*ACCOUNTS, PATRON, HERON, NONE, "narrator", "curator", "buy", "sell"})
LONGEST_NAME = 20
ENDINGS = ("shadow", "kingpin", "pillar", "footnote", "bankrupt", "banished")
OPTIONAL_ENDINGS = ("notorious", "slippery")
INTRIGUE_TRIGGERS = (
    *("helped", "turned_away", "ignored", "misled", "undercut", "blackmailed", "sold_out"),
)
TRIGGERS = (
    *("lent", "gouged", "repaid", "defaulted", "ruined", "bribed", "insulted", "shorted"),
    *("tipped_truly", "tipped_falsely", "lied_to", "brokered", "allied", "betrayed", "partnered"),
    *("heard_ill", "heard_well", "scapegoated", "saw_exile"),
)


def faults(rules: Rules, situations: Collection[str]) -> Iterator[Fault]:
    yield from _names(rules)
    yield from _references(rules)
    yield from _voices(rules, situations)
    yield from _numbers(rules)
    yield from _adjustments(rules)


def _use(known: Collection[str]) -> str:
    return f"use one of {plain_line(', '.join(known), 500)}"


def _names(rules: Rules) -> Iterator[Fault]:
    for section, names in (("goods", rules.goods), ("creatures", rules.creatures)):
        for name in names:
            if name in RESERVED or (rules.intrigue and name == OMEN):
                yield (section, name), "is a name that the game keeps for itself; choose another"
            elif not name[0].isalpha() or len(name) > LONGEST_NAME:
                yield (
                    (section, name),
                    f"start with a letter, and use at most {LONGEST_NAME} characters",
                )
    for name in rules.creatures.keys() & rules.goods.keys():
        yield ("creatures", name), "is also the name of a good; rename one"


def _references(rules: Rules) -> Iterator[Fault]:
    for name, creature in rules.creatures.items():
        if creature.makes not in rules.goods:
            yield (
                ("creatures", name, "makes"),
                f"{creature.makes!r} is not a good; {_use(rules.goods)}",
            )
    for key, legend in rules.legends.items():
        if legend.good not in rules.goods:
            yield ("legends", key, "good"), f"{legend.good!r} is not a good; {_use(rules.goods)}"
        if not legend.move:
            yield ("legends", key, "move"), "is 0; give the percent by which the price moves"
    yield from _missing(("story", "endings"), ENDINGS, rules.story.endings)
    triggers = (*TRIGGERS, *(INTRIGUE_TRIGGERS if rules.intrigue else ()))
    triggers += talk.TRIGGERS if rules.talk else ()
    if rules.talk and not rules.intrigue:
        yield ("talk",), "needs an `intrigue` section; add one, or remove this"
    yield from _missing(("feelings", "triggers"), triggers, rules.feelings.triggers)
    for ending in rules.story.endings.keys() - (endings := (*ENDINGS, *OPTIONAL_ENDINGS)):
        yield ("story", "endings", ending), f"is never reached; {_use(endings)}"


def _missing(
    place: tuple[str, ...], needed: Collection[str], given: Mapping[str, object]
) -> Iterator[Fault]:
    if missing := [name for name in needed if name not in given]:
        yield place, f"lacks {', '.join(missing)}; add them, or use `extends: wood`"


def _voices(rules: Rules, situations: Collection[str]) -> Iterator[Fault]:
    known = {situation.partition("_")[0] for situation in situations}
    added = {rule.topic for rule in MOVES.values() if rule.topic} - known
    for name, voice in rules.voices.items():
        if name not in rules.creatures:
            yield ("voices", name), f"is not a creature; {_use(rules.creatures)}"
        for situation in voice:
            if situation not in situations and situation.partition("_")[0] not in added:
                yield ("voices", name, situation), f"is not a situation; {_use(situations)}"


def _numbers(rules: Rules) -> Iterator[Fault]:
    for field in ("debt", "debt_due"):
        low, high = getattr(rules.start, field)
        if low > high:
            yield ("start", field), f"runs from {low} down to {high}; put the smaller first"
    if rules.corner.min_amount > rules.corner.max_amount:
        yield ("corner",), "min_amount is above max_amount; lower it"
    leverage = rules.short.leverage
    if leverage.get(1) != 0 or max(leverage) != len(leverage):
        yield ("short", "leverage"), "start with 1: 0, and count up without a gap"


def _adjustments(rules: Rules) -> Iterator[Fault]:
    for section, among in (("twists", rules.twists), ("difficulties", rules.difficulties)):
        for key, adjustment in among.items():
            for path in adjustment.adds:
                if not _variety.names_a_number(rules, path) or path == "story.turns":
                    mend = "name one by its section and field, as in heron.cooling"
                    yield (section, key, "adds", path), f"is no number that can be changed; {mend}"
