"""Creatures start on a turn while the player thinks, and the story is the same."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from testbed.memory import fake_mesh
from testbed.player import Player
from testbed.stack import wait_for
from ttwcore.contracts.base import BadInput
from ttwcore.engines.council import load_council

LOAN = {"target": "pip", "amount": 60, "interest": 4, "term": 3}


@pytest.fixture
def mesh(tmp_path):
    with fake_mesh(tmp_path, engine={"think_ahead": True}, narrator="instinct") as running:
        yield running


def asked(mesh, count):
    wait_for(lambda: len(mesh.fake.requests) >= count, f"{count} requests")
    return [json.dumps(one) for one in mesh.fake.requests]


def test_a_turn_is_asked_for_once_and_before_it_is_played(mesh):
    player = Player(mesh, seed=1, turns=1)
    early = asked(mesh, 5)
    player.turn()
    assert asked(mesh, 5) == early
    assert {row["outcome"] for row in player.traces("creature")} <= {"valid", "repaired"}


def test_a_move_asks_again_only_those_whose_request_it_changes(mesh):
    player = Player(mesh, seed=1, turns=1)
    asked(mesh, 5)
    player.move("lend", **LOAN)
    asked(mesh, 6)
    player.turn()
    (again,) = asked(mesh, 6)[5:]
    assert "offers a loan of 60" in again and len(player.events("answer")) == 1


def test_a_turn_waits_for_a_thought_that_is_under_way(mesh):
    mesh.fake.hang()
    player = Player(mesh, seed=1, turns=1)
    asked(mesh, 5)
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(player.turn)
        wait_for(lambda: player.view()["turn_open"], "the turn to open")
        mesh.fake.released.set()
        assert playing.result()["turn"] == 1
    assert len(mesh.fake.requests) == 5


def test_a_thought_outlives_its_worker(mesh):
    player = Player(mesh, seed=1, turns=1)
    asked(mesh, 5)
    wait_for(lambda: mesh.engines()["fake"]["answered"] >= 5, "the thoughts")
    with mesh.without("creature-worker:fake"):
        pass
    player.turn()
    assert len(mesh.fake.requests) == 5


def test_a_thought_that_failed_is_asked_again_by_the_turn(mesh):
    mesh.fake.behave = lambda body: (500, {})
    player = Player(mesh, seed=1, turns=1)
    asked(mesh, 5)
    mesh.fake.reset()
    player.turn()
    assert "fallback" not in {row["outcome"] for row in player.traces("creature")}


def test_the_same_seed_and_moves_give_the_same_digest_with_it_on_and_off(mesh, tmp_path):
    def story(on, thinks_s):
        player = Player(on, seed=7, turns=6)
        for turn in range(6):
            time.sleep(thinks_s * (turn % 3))
            if turn == 1:
                player.move("lend", **LOAN)
            if turn == 2:
                player.move("whisper", target="fenn", truth=True)
                player.post("/talk", {"target": "oona", "text": "You fool."})
            if turn == 4:
                player.move("bribe", target="oona", amount=40)
                time.sleep(thinks_s)
                assert player.delete(f"/moves/{player.view()['queued'][0]['id']}").is_success
            player.turn()
        return player.view()["digest"]

    (tmp_path / "off").mkdir()
    with fake_mesh(tmp_path / "off", narrator="instinct") as off:
        assert story(mesh, 0.06) == story(off, 0)
        assert len(off.fake.requests) < len(mesh.fake.requests)


@pytest.mark.parametrize(
    ("engine", "rest", "is_on"),
    [
        ("local: {repo: a/b}", "", True),
        ("local: {repo: a/b}, think_ahead: false", "", False),
        ("local: {repo: a/b}", "token_budget: 900", False),
        ("url: 'http://127.0.0.1:1/v1'", "", False),
        ("url: 'http://127.0.0.1:1/v1', think_ahead: true", "", True),
    ],
)
def test_it_is_on_for_local_engines_and_opt_in_for_the_rest(tmp_path, engine, rest, is_on):
    (file := tmp_path / "council.yaml").write_text(
        f"engines: {{one: {{model: m, {engine}}}}}\n{rest}"
    )
    assert load_council(str(file)).thinks_ahead("one") is is_on


def test_asking_for_it_beside_a_token_budget_is_refused(tmp_path):
    text = "engines: {one: {model: m, local: {repo: a/b}, think_ahead: true}}\ntoken_budget: 900"
    (file := tmp_path / "council.yaml").write_text(text)
    with pytest.raises(BadInput, match=r"think_ahead: spends tokens"):
        load_council(str(file))
