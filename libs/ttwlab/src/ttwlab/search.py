"""Hunts for an exploit: draws Patrons at random, and gives the best of them ever more seeds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean

from ttwcore.contracts.moves import AnyMove
from ttwcore.contracts.patron import PatronView
from ttwlab import patrons
from ttwlab.schemer import ALL_DEALS, ALL_MOVES, Schemer, by_liking, standing

Worths = Callable[[Sequence[Schemer], range], list[list[int]]]
"""Each Patron's final worth on each of these seeds."""


@dataclass(frozen=True)
class Trickster(Schemer):
    """A schemer who also tries to make prices move, or to ride their way back."""

    shorts_from: int = 0
    """It shorts a good that stands at this percent of its usual price. 0: never."""
    corners_from: int = 0
    """It corners a good that has sunk to this percent."""
    dumps: bool = False
    lies: bool = False
    gouges: bool = False

    def _wishes(self, view: PatronView) -> Iterator[AnyMove]:
        levels = {good: patrons.level(view, good) for good in view.prices}
        riding = {good for good in levels if self.shorts_from and levels[good] > 110}
        later: list[AnyMove] = []
        for wish in super()._wishes(view):
            if wish.kind in ("lend", "broker"):
                later.append(wish)
            elif not (wish.kind == "cover" and wish.good in riding):
                yield wish
        if (room := self._room(view)) > 0:
            yield from self._tricks(view, levels, room * self.boldness // 100)
        if self.gouges:
            yield from patrons.usurer(view)
        yield from later

    def _tricks(self, view: PatronView, levels: dict[str, int], room: int) -> Iterator[AnyMove]:
        held = {one.good for one in view.shorts}
        fresh = {one.move.good for one in view.queued if one.move.kind == "short"}
        top, bottom = max(levels, key=levels.__getitem__), min(levels, key=levels.__getitem__)
        if self.shorts_from and levels[top] >= self.shorts_from and top not in held:
            yield from self._bet(view, top, False, room)
        if levels[bottom] <= self.corners_from:
            yield from self._bet(view, bottom, True, room)
        for name, card in by_liking(view):
            if self.dumps and card.makes in fresh:
                yield patrons.move("bribe", target=name, amount=card.bribe_price, buys="dump")
            if self.lies and card.could_believe and standing(view)[0].reputation > 50:
                for good in fresh:
                    yield from patrons.lie_about(name, good)


def drawn(random: Random) -> Trickster:
    """Each setting is drawn by itself, and a trick or a missing move is the exception."""

    def sometimes(low: int, high: int) -> int:
        return random.randint(low, high) if random.random() < 0.35 else 0

    return Trickster(
        ceiling=random.choice((0, random.randint(20, 75), random.randint(35, 70))),
        last_ceiling=random.choice((None, random.randint(30, 100))),
        starts=sometimes(1, 24),
        moves=frozenset(kind for kind in sorted(ALL_MOVES) if random.random() < 0.94),
        deals=frozenset(kind for kind in sorted(ALL_DEALS) if random.random() < 0.85),
        caution=round(random.uniform(0.1, 0.5), 2),
        whispers=random.choice((0, 1, 1, 2)),
        reserve=random.randrange(0, 700, 50),
        deal_reserve=sometimes(50, 400),
        boldness=random.randint(50, 160),
        pays_from=random.randint(0, 70),
        shorts_from=sometimes(115, 150),
        corners_from=sometimes(55, 80),
        dumps=random.random() < 0.2,
        lies=random.random() < 0.15,
        gouges=random.random() < 0.2,
    )


def survivors(
    field: Sequence[Schemer], rounds: Sequence[tuple[range, int]], worths: Worths
) -> list[Schemer]:
    """Each round gives its seeds and how many go on. A Patron is ranked on all that it played."""
    played: dict[Schemer, list[int]] = {patron: [] for patron in field}
    for seeds, kept in rounds:
        for so_far, more in zip(played.values(), worths(list(played), seeds), strict=True):
            so_far += more
        played = dict(sorted(played.items(), key=lambda entry: -fmean(entry[1]))[:kept])
    return list(played)
