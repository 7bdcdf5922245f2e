"""The wood's board, played in memory on instinct."""

import pytest

from testbed.boards import COMMANDS
from ttwcore.board.view import Lens, board_view
from ttwcore.contracts.base import Refusal
from ttwcore.contracts.creature import Decided, Decision
from ttwcore.contracts.moves import Bribe
from ttwcore.engines import mind
from ttwcore.offline_board import results_on_instinct
from ttwcore.run.header import Header
from ttwcore.run.hexes import headroom
from ttwcore.run.inputs import CloseTurn, OnBoard, OpenTurn, QueueMove
from ttwcore.run.state import board_of, table_of
from ttwcore.run.step import begin, step
from ttwcore.run.views import creature_views
from ttwcore.scenarios import load_setup, wood_board, wood_texts

PROCEED, PULL = "proceed_with_default", "pull_full_research"
SECRET = "paid the clerk"


class Story:
    def __init__(self, seed=1):
        self.state, self.events = begin(load_setup(Header(scenario="wood", seed=seed, turns=30)))
        self.texts = dict(wood_texts())

    @property
    def world(self):
        return self.state.snapshot.wood

    def take(self, entry):
        self.state, events = step(self.state, entry)
        self.events += events

    def do(self, verb, **fields):
        self.take(OnBoard(command=COMMANDS.validate_python({"do": verb, **fields})))

    def view(self, audience="patron"):
        board = board_of(self.state.setup, self.state.snapshot)
        room = headroom(table_of(self.state.setup, self.state.snapshot))
        return board_view(board, Lens("run", {}, audience, headroom=room), self.texts)

    def turn(self):
        """Every creature that may testify does."""
        number = self.state.snapshot.turn + 1
        self.take(OpenTurn(turn=number))
        decisions = {}
        for name, view in creature_views(self.state).items():
            trace = mind.by_instinct(view)
            decision = Decision.model_validate(trace.parsed)
            talks = decision.model_copy(update={"answers": decision.answers | {"heron": "testify"}})
            chosen = talks if "heron" in decision.answers and talks.is_legal(view) else decision
            decisions[name] = Decided(decision=chosen, outcome=trace.outcome, engine="i", model="i")
        results = results_on_instinct(self.state, self.texts)
        self.take(CloseTurn(turn=number, decisions=decisions, results=results))
        for curated in results_on_instinct(self.state, self.texts):
            self.take(OnBoard(command=curated))

    def work(self, node, unit, choice=PROCEED):
        self.do("assign", unit=unit, node=node)
        for pause in self.view().pauses:
            self.do("answer", pause=pause.id, choice=choice)
        self.turn()
        for pause in self.view().pauses:
            self.do("answer", pause=pause.id, choice=pause.default)


@pytest.fixture
def story():
    begun = Story()
    begun.work("hex_1", "pip")
    return begun


def test_a_hex_costs_pebbles_which_come_back_if_it_is_skipped(story):
    before = dict(story.world.accounts)
    story.do("assign", unit="fenn", node="hex_2")
    assert story.world.accounts["patron"] == before["patron"] - story.view().nodes["hex_2"].cost
    story.do("answer", pause=story.view().pauses[0].id, choice="skip")
    assert story.world.accounts == before


def test_pebbles_promised_to_a_move_cannot_pay_for_a_hex(story):
    story.take(QueueMove(move=Bribe(target="oona", amount=story.world.accounts["patron"])))
    with pytest.raises(Refusal, match="costs 10 pebbles"):
        story.do("assign", unit="fenn", node="hex_2")


def test_a_hex_needs_another_creature_than_its_source(story):
    with pytest.raises(Refusal, match="needs someone else"):
        story.do("assign", unit="pip", node="hex_2")


def test_the_curated_context_pays_and_incriminates_nobody(story):
    story.work("hex_2", "fenn")
    assert len(story.world.patron.foreseen) == 1 and not story.world.deeds
    assert SECRET not in story.view().model_dump_json()
    assert story.view().node_output["hex_1"].sealed == 2


def test_the_full_research_pays_more_and_only_its_reader_can_cite_it(story):
    story.work("hex_2", "fenn", PULL)
    assert len(story.world.patron.foreseen) == 2
    assert SECRET in story.view().node_output["hex_1"].full
    assert SECRET not in story.view("public").model_dump_json()

    story.world.patron.heat = 80
    story.state = type(story.state)(story.state.setup, story.state.snapshot)
    story.turn()
    story.turn()
    [testimony] = [event for event in story.events if event.type == "testimony"]
    cited = {one["creature"]: one["cites"] for one in testimony.facts["witnesses"] if one["cites"]}
    trail = {item.id: item.text for item in story.view().units["fenn"].trail if item.incriminating}
    assert list(cited) == ["fenn"]
    assert {one["about"]: one["text"] for one in cited["fenn"]} == trail
    assert SECRET in story.view("public").node_output["hex_1"].full


def test_deepening_spreads_no_secret_to_another_creature(story):
    story.work("hex_2", "fenn", PULL)
    story.work("hex_2", "oona")
    assert {deed.witness for deed in story.world.deeds} == {"fenn"}


def test_a_hex_pays_once(story):
    story.work("hex_2", "fenn")
    story.work("hex_2", "oona")
    story.work("hex_2", "fenn", PULL)
    paid = [e.facts["amount"] for e in story.events if e.type == "hex_paid"]
    assert paid[1:] == [1, 1]


def test_every_hex_can_be_finished_as_the_chapters_open():
    story, total = Story(), sum(Story().world.accounts.values())
    assert story.view().nodes["hex_4"].missing == ["hex_1", "chapter 2"]
    while not story.state.finished:
        nodes = story.view().nodes
        shallow = [name for name, one in nodes.items() if one.depth < 1 + (name == "hex_13")]
        if name := next((name for name in shallow if not nodes[name].missing), None):
            sources = {nodes[edge.origin].worked_by for edge in nodes[name].context}
            story.work(name, min({"pip", "oona", "fenn"} - sources))
        else:
            story.turn()
    nodes = story.view().nodes.values()
    assert len(nodes) >= 12 and all(one.depth and one.reward_paid for one in nodes)
    assert sum(story.world.accounts.values()) == total and story.world.accounts["escrow"] == 0


def test_the_seed_varies_the_rewards():
    rewards = {str([node.reward for node in wood_board(seed).nodes.values()]) for seed in range(8)}
    assert len(rewards) > 4


@pytest.mark.parametrize("seed", range(3))
def test_a_pause_says_what_each_choice_really_pays_and_costs(seed):
    story, quoted = Story(seed), []
    story.work("hex_1", "pip")
    for choice in (PROCEED, PULL, PULL):
        story.do("assign", unit="oona", node="hex_2")
        (pause,) = story.view().pauses
        outcome, heat, seen = pause.outcomes[choice], story.world.patron.heat, len(story.events)
        assert pause.outcomes["skip"].refund == outcome.cost == story.view().nodes["hex_2"].cost
        story.do("answer", pause=pause.id, choice=choice)
        assert story.world.patron.heat - heat == outcome.heat
        story.turn()
        for decision in story.view().pauses:
            story.do("answer", pause=decision.id, choice=decision.default)
        paid = sum(one.amount for one in story.events[seen:] if one.type == "hex_paid")
        assert outcome.reward == paid or outcome.reward_kind == "cooling"
        quoted.append(outcome)
    assert [bool(one.heat) for one in quoted] == [False, True, False]
    assert quoted[-1].reward == 0
