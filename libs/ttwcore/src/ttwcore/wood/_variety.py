"""What the seed and the difficulty change in a scenario's rules before a story begins."""

from collections.abc import Sequence
from typing import TypeVar

from pydantic import BaseModel

from ttwcore.contracts import dice
from ttwcore.contracts.base import BadInput, plain_line
from ttwcore.wood.rules import Chapter, Rules

USUAL = "normal"
M = TypeVar("M", bound=BaseModel)


def twist_of(rules: Rules, seed: int) -> str | None:
    return next(iter(dice.shuffled(rules.twists, seed, "twist")), None)


def difficulty_of(rules: Rules, asked: str | None) -> str | None:
    """A scenario with no difficulties is played as it is written, which counts as the usual."""
    if asked in (None, USUAL):
        return USUAL if USUAL in rules.difficulties else None
    if asked not in rules.difficulties:
        known = ", ".join(dict.fromkeys((*rules.difficulties, USUAL)))
        raise BadInput(f"difficulty: {plain_line(asked, 40)!r} is unknown here; use {known}")
    return asked


def dealt(rules: Rules, seed: int, twist: str | None, difficulty: str | None) -> Rules:
    for adjustment in (rules.twists.get(twist or ""), rules.difficulties.get(difficulty or "")):
        for path, change in adjustment.adds.items() if adjustment else ():
            rules = _added(rules, path.split("."), change)
    if not any(chapter.others for chapter in rules.story.chapters):
        return rules
    chapters = tuple(_picked(one, seed, at) for at, one in enumerate(rules.story.chapters))
    return rules.model_copy(update={"story": rules.story.model_copy(update={"chapters": chapters})})


def _picked(chapter: Chapter, seed: int, at: int) -> Chapter:
    pick = dice.draw(len(chapter.others) + 1, seed, "objective", at)
    return chapter.model_copy(update=dict(chapter.others[pick - 1])) if pick else chapter


def names_a_number(rules: Rules, path: str) -> bool:
    value: object = rules
    for name in path.split("."):
        is_field = isinstance(value, BaseModel) and name in type(value).model_fields
        value = getattr(value, name) if is_field else None
    return type(value) is int


def _added(section: M, path: Sequence[str], change: int) -> M:
    """The sum is held within the bounds of its field."""
    name, *rest = path
    if rest:
        return section.model_copy(update={name: _added(getattr(section, name), rest, change)})
    value = getattr(section, name) + change
    for bound in type(section).model_fields[name].metadata:
        value = min(max(value, getattr(bound, "ge", value)), getattr(bound, "le", 2**62))
    return section.model_copy(update={name: value})
