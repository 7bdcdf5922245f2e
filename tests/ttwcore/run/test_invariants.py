"""Random moves against creatures that choose at random."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from ttwcore.contracts.names import CREATURES, GOODS
from ttwcore.run.state import RunState
from ttwcore.run.step import apply, begin
from ttwlab.patrons import move
from ttwlab.policies import at_random
from ttwlab.story import Story, by_instinct

creatures, goods = st.sampled_from(CREATURES), st.sampled_from(GOODS)


def moves_of(kind, **fields):
    return st.fixed_dictionaries(fields).map(lambda chosen: move(kind, **chosen))


MOVES = st.one_of(
    moves_of(
        "lend",
        target=creatures,
        amount=st.integers(1, 250),
        interest=st.integers(0, 30),
        term=st.integers(1, 9),
    ),
    moves_of("whisper", target=creatures, truth=st.booleans()),
    moves_of("short", good=goods, qty=st.integers(1, 50), leverage=st.integers(1, 4)),
    moves_of("cover", good=goods),
    moves_of(
        "bribe",
        target=creatures,
        amount=st.integers(1, 90),
        buys=st.sampled_from(["silence", "dump"]),
    ),
    moves_of("broker", targets=st.lists(creatures, min_size=2, max_size=2, unique=True)),
    moves_of("corner", target=creatures, good=goods, amount=st.integers(50, 500)),
)


class AnyStory(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 2**32), turns=st.sampled_from([7, 30]))
    def begin(self, seed, turns):
        self.story = Story.begin(seed, turns)
        self.pebbles = sum(self.story.view().accounts.values())
        self.views = None

    @rule(move=MOVES)
    def queue(self, move):
        """Also while a turn is open."""
        self.story.queue(move)

    @precondition(lambda self: self.views is None)
    @rule(choice=st.sampled_from(["accept", "accept", "refuse"]))
    def answer(self, choice):
        for approach in self.story.view().approaches[:1]:
            if choice in approach.options:
                self.story.answer(approach.id, choice)

    @rule(moves=st.lists(MOVES, max_size=2), mind=st.sampled_from([at_random, by_instinct]))
    def advance(self, moves, mind):
        if self.views is not None:
            self.story.close_turn({name: mind(view) for name, view in self.views.items()})
            self.views = None
            self.nothing_is_made_or_lost()
        if not self.story.state.finished:
            for one in moves:
                self.story.queue(one)
            self.views = self.story.open_turn()

    @invariant()
    def nothing_is_made_or_lost(self):
        world = self.story.state.snapshot.wood
        assert sum(world.accounts.values()) == self.pebbles
        assert min(world.accounts.values()) >= 0
        assert world.accounts["margin"] == sum(one.margin for one in world.shorts.values())
        assert world.accounts["escrow"] == sum(getattr(m, "amount", 0) for m in world.proposals)
        for good in GOODS:
            held = [creature.stock[good] for creature in world.creatures.values()]
            hoarded = world.hoards[good].qty if good in world.hoards else 0
            assert min(held) >= 0 and sum(held) + hoarded == world.supply[good]
        assert 0 <= world.patron.heat <= 100 and 0 <= world.patron.reputation <= 100

    @precondition(lambda self: self.story.inputs)
    @rule()
    def the_digest_replays(self):
        setup = self.story.state.setup
        snapshot = begin(setup)[0].snapshot
        for entry in self.story.inputs:
            apply(setup, snapshot, entry)
        assert RunState(setup, snapshot).digest == self.story.state.digest


TestAnyStory = AnyStory.TestCase
TestAnyStory.settings = settings(max_examples=25, stateful_step_count=70)
