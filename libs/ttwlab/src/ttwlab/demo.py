"""The seeded story. Only the Patron is scripted: the rules cause all that follows."""

from collections.abc import Iterator

from ttwcore.contracts.intrigue import ApproachView, Reply
from ttwcore.contracts.moves import AnyMove
from ttwcore.contracts.patron import PatronView
from ttwlab.patrons import NO_CEILING, careful, move
from ttwlab.schemer import Schemer, standing

SEED = 12
GREEDY_UNTIL = 15
PROUD_UNTIL = 24
_greedy = Schemer(ceiling=NO_CEILING, whispers=2)
_trusting = Schemer(reads=False, caution=1)


def patron(view: PatronView) -> Iterator[AnyMove]:
    """Greedy, then too proud to pay for a tip, then wiser."""
    if view.turn <= GREEDY_UNTIL or view.investigation:
        yield from _greedy(view)
    elif view.turn > PROUD_UNTIL:
        yield from careful(view)
    elif not view.shorts and view.next_legend == view.turn + 1:
        good = min(view.prices, key=lambda good: view.prices[good])
        yield move("short", good=good, qty=20, leverage=standing(view)[0].leverage)


class DemoPlayer:
    """`patron`, who also answers whoever comes to the door."""

    def __call__(self, view: PatronView) -> Iterator[AnyMove]:
        return patron(view)

    def reply(self, view: PatronView, approach: ApproachView) -> Reply | None:
        return (careful if view.turn > PROUD_UNTIL else _trusting).reply(view, approach)


player = DemoPlayer()
