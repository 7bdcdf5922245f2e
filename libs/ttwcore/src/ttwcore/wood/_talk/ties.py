"""How words move a feeling: less each time."""

from ttwcore.contracts.talk import Speech
from ttwcore.wood._talk import rules, state
from ttwcore.wood.society import feelings
from ttwcore.wood.table import Table


def numbers(table: Table) -> rules.TalkRules:
    assert table.rules.talk
    return table.rules.talk


def talk(table: Table) -> state.Talk:
    assert table.world.talk
    return table.world.talk


def tie(table: Table, name: str) -> state.Tie:
    """For reading. A creature that has never been spoken to has a blank one, which is not kept."""
    return talk(table).ties.get(name) or state.Tie()


def kept_tie(table: Table, name: str) -> state.Tie:
    return talk(table).ties.setdefault(name, state.Tie())


def worn(table: Table, name: str, act: str, change: int) -> int:
    """What is left of `change` after all the times that it has heard this act."""
    size = abs(change)
    for _ in range(tie(table, name).uses.get(act, 0)):
        if not (size := size * numbers(table).wears_to // 100):
            break
    return size if change > 0 else -size


def move_feeling(table: Table, name: str, trigger: str, change: int | None = None) -> int:
    """Gives the change. Without `change` it is the trigger's own."""
    before = feelings.sentiment(table, name)
    if trigger in table.rules.feelings.triggers:
        feelings.feel(table, name, trigger, by=change)
    elif change:
        # Pleasantries leave no note, or they would crowd out a grudge.
        feelings.shift(table, name, trigger, change)
    moved = feelings.sentiment(table, name) - before
    kept_tie(table, name).warmth += moved
    return moved


def told(speech: Speech, moved: int) -> str:
    name = speech.target.title()
    if not moved:
        return f"{name} is unmoved."
    return f"{name} {'warms to you' if moved > 0 else 'cools toward you'} by {abs(moved)}."


def has_leverage(table: Table, name: str) -> bool:
    until = tie(table, name).leverage_until
    return until is not None and until >= table.now
