"""Short ways to set up and play the wood in process."""

from ttwcore.contracts import dice
from ttwcore.minds.decision import build
from ttwcore.run.inputs import QueueMove
from ttwcore.run.state import RunState, Snapshot, table_of
from ttwlab.patrons import move
from ttwlab.story import Story

HONEY_FALLS, HONEY_RISES = "run_on_the_hoard", "amber_rush"


class Wood(Story):
    """A story with no old debts or grudges, whose creatures do only what a test tells them to."""

    @classmethod
    def calm(cls, *deck, turns=30, seed=1):
        wood = cls.begin(seed, turns, deck)
        world = wood.table().world
        world.loans = []
        for creature in world.creatures.values():
            for bond in creature.bonds.values():
                bond.sentiment = 0
        return wood

    def table(self):
        """On a fresh copy of the state, which the test may then arrange by hand."""
        snapshot = Snapshot.model_validate(self.state.snapshot.model_dump())
        self.state = RunState(self.state.setup, snapshot)
        return table_of(self.state.setup, snapshot)

    def feels(self, creature, sentiment, toward="patron"):
        self.table().world.creatures[creature].bonds[toward].sentiment = sentiment

    def move(self, kind, **fields):
        self.submit(QueueMove(move=move(kind, **fields)))

    def turn(self, **choices):
        """`pip={"tip": "believe"}`. Gives the views that the creatures had."""
        views = self.open_turn()
        self.close_turn({n: build(view, choices.get(n, {}), "") for n, view in views.items()})
        return views

    def until(self, turn):
        while self.state.snapshot.turn < turn:
            self.turn()

    def last(self, kind):
        return list(self.told(kind))[-1].facts

    @property
    def patron(self):
        return self.view().patron

    def sentiment(self, creature, toward="patron"):
        return self.view().creatures[creature].relationships[toward].sentiment


def answers(view, topic):
    return view.choices()[topic]


def at_random(view):
    chosen = {f: legal[dice.draw(len(legal), view.seed, f)] for f, legal in view.choices().items()}
    return build(view, chosen, "")
