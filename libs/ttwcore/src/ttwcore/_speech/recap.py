"""A chapter in a few sentences, in the order in which things happened."""

from collections.abc import Iterable

from ttwcore._speech.happenings import happenings_in
from ttwcore._speech.kinds import KINDS, sentence
from ttwcore.contracts.happening import Happening
from ttwcore.contracts.names import PATRON
from ttwcore.contracts.narration import Scene

SENTENCES = 4
_CONCERNS_THE_PATRON = 20


def recap(scenes: Iterable[Scene]) -> tuple[str, ...]:
    """The weightiest happening of each kind, of which the weightiest few are told."""
    found = [one for scene in scenes for event in scene.events for one in happenings_in(event)]
    best = {one.kind: one for one in sorted(found, key=_weight)}
    chosen = sorted(best.values(), key=_weight)[-SENTENCES:]
    return tuple(sentence(one) for one in sorted(chosen, key=found.index))


def _weight(one: Happening) -> tuple[int, int]:
    concern = _CONCERNS_THE_PATRON * (PATRON in (one.who, one.whom))
    return KINDS[one.kind].weight + concern, abs(one.amount - one.before)
