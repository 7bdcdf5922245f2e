import itertools
import subprocess
import sys

import pytest

from testbed.wood import Wood
from ttwcore.contracts.base import Refusal
from ttwcore.contracts.creature import Decision
from ttwcore.run.inputs import OpenTurn
from ttwcore.run.step import step
from ttwlab import patrons
from ttwlab.story import Story, by_instinct


def test_step_leaves_the_state_that_it_was_given_alone():
    story = Story.begin(1)
    before = story.state.snapshot.model_dump()
    step(story.state, OpenTurn(turn=1))
    assert story.state.snapshot.model_dump() == before


def test_the_same_seed_and_moves_give_the_same_digest_in_another_process():
    play = "Story.begin(7).play(patrons.at_random).state.digest"
    script = f"from ttwlab import patrons; from ttwlab.story import Story; print({play})"
    other = subprocess.run(
        [sys.executable, "-c", script], env={"PYTHONHASHSEED": "1"}, capture_output=True, text=True
    )
    digests = [Story.begin(seed).play(patrons.at_random).state.digest for seed in (7, 8)]
    assert other.stdout.strip() == digests[0] != digests[1]


def test_an_illegal_decision_is_refused():
    story = Story.begin(1)
    decisions = {name: by_instinct(view) for name, view in story.open_turn().items()}
    with pytest.raises(Refusal, match="pip's decision"):
        story.close_turn(decisions | {"pip": Decision(buy="acorns")})


def test_a_move_queued_during_a_turn_waits_for_the_next():
    wood = Wood.calm()
    views = wood.open_turn()
    wood.move("short", good="honey", qty=5)
    wood.close_turn({name: by_instinct(view) for name, view in views.items()})
    assert wood.view().shorts == ()
    wood.turn()
    assert wood.view().shorts[0].qty == 5


ROUND_TRIP = [
    ("short", {"good": "honey", "qty": 10, "leverage": 3}),
    ("corner", {"target": "fenn", "good": "honey", "amount": 300}),
    ("cover", {"good": "honey"}),
    ("cover", {"good": "honey"}),
]


@pytest.mark.parametrize("order", sorted(set(itertools.permutations([0, 1, 2, 2]))))
@pytest.mark.parametrize("per_turn", [1, 2])
def test_no_order_of_trades_with_the_exchange_prints_money(order, per_turn):
    wood = Wood.calm("jam_lake", turns=5)
    for start in range(0, 4, per_turn):
        for kind, fields in (ROUND_TRIP[n] for n in order[start : start + per_turn]):
            wood.queue(patrons.move(kind, **fields))
        funded = any(queued.move.kind == "corner" for queued in wood.view().queued)
        wood.turn(**{"fenn": {"corner": "accept"}} if funded else {})
    wood.until(5)
    assert wood.patron.worth <= 500
