"""A commit is whole or absent, and a stored reply answers only its own request."""

import copy

import pytest

from testbed.fake_engine import completion, obeying
from testbed.player import Player, ok
from ttw_orchestrator.storage.keys import keys_of
from ttwcore.contracts.chat import Trace

BRIBE = {"kind": "bribe", "target": "pip", "amount": 40}


@pytest.mark.parametrize("count", [2**63, 10**30, -5])
def test_an_odd_count_from_a_model_server_plays_one_turn_for_one_key(faked, count):
    def boasting(body):
        status, answer = completion(obeying(body))
        return status, answer | {"usage": {"prompt_tokens": count, "completion_tokens": count}}

    faked.fake.behave = boasting
    player = Player(faked)
    answers = {player.post("/turns", key="one").content for _ in range(3)}
    assert len(answers) == 1 and player.view()["turn"] == 1


def test_an_odd_count_from_a_worker_is_brought_within_bounds():
    row = {"turn": 1, "role": "unit", "actor": "a", "engine": "e", "model": "m", "outcome": "valid"}
    trace = Trace(**row, prompt_tokens=2**64, completion_tokens=-1)
    assert (trace.prompt_tokens, trace.completion_tokens) == (2**31, 0)


def test_a_damaged_key_fails_the_commit_with_nothing_written(mesh):
    player = Player(mesh)
    before, key = player.view(), keys_of(player.id).inputs
    mesh.store._keys[key] = b"not a list"
    answer = player.post("/moves", BRIBE)
    assert answer.status_code == 500 and "nothing was written" in answer.text
    del mesh.store._keys[key]
    assert player.view() == before


@pytest.mark.parametrize("restarts", [True, False])
def test_after_the_store_goes_back_in_time_another_turn_gets_another_reply(faked, restarts):
    player = Player(faked, seed=1)
    older = copy.deepcopy(faked.store._keys)
    player.turn()
    player.narration(1)
    first, asked = player.traces(), len(faked.fake.requests)
    faked.store._keys = older
    if restarts:
        with faked.without("orchestrator"):
            pass
        faked.wait_for_engines()
    ok(player.post("/moves", BRIBE))
    player.move("short", good="honey", qty=10)
    player.turn()
    player.narration(1)
    assert len(faked.fake.requests) >= 2 * asked

    def prompts(rows):
        return [row["messages"] for row in rows if row["actor"] == "pip"]

    assert prompts(player.traces()) != prompts(first)
