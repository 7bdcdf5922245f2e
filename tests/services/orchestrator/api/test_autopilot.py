"""A model in the Patron's seat, through the API."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from testbed.fake_engine import completion, obeying
from testbed.player import Player, ok
from testbed.stack import wait_for
from ttwcore.run.export import Export, replay
from ttwcore.scenarios import load_setup
from ttwlab import Wood

PLAN = {
    "reason": "<b>Pip</b> is gullible.",
    "move_1": "whisper pip false",
    "move_2": {"kind": "short", "good": "honey", "qty": 9000},
    "talk": "flatter",
    "talk_to": "pip",
    "say": "What a tail!",
}


def planning(body):
    is_the_patron = "You are the Patron" in body["messages"][0]["content"]
    return completion(json.dumps(PLAN) if is_the_patron else obeying(body))


def test_instinct_plays_a_whole_story_as_it_does_with_no_servers(mesh):
    player = Player(mesh, seed=3, turns=8)
    for turn in range(8):
        assert ok(player.post("/autopilot", {"turn": turn}))["outcome"] == "instinct"
        view = player.turn()
    assert view["score"]["total"] == Wood(3, turns=8).play("instinct").score
    export = Export.model_validate(player.export())
    assert replay(load_setup(export.header, export.texts), export).mismatch is None
    assert len(player.events("plan")) == 8 and player.post("/autopilot").status_code == 409


def test_a_model_plans_once_with_its_reason_and_the_player_takes_over(faked):
    faked.fake.behave = planning
    player = Player(faked, seed=1)
    first, again = (ok(player.post("/autopilot", key="k")) for _ in range(2))
    assert first == again and (first["reason"], first["model"]) == (PLAN["reason"], "fake")
    assert first["did"] == ["False tip to Pip"] and "Short 9000 honey" in first["refused"][0]
    assert [event["text"] for event in player.events("talk")] == ["What a tail!"]
    assert "has its plan already" in player.post("/autopilot").json()["detail"]
    [row] = player.traces("patron")
    assert row["turn"] == 1 and "whisper pip false" in row["messages"][1]["content"]
    assert ok(player.get("/council"))["patrons"] == ["fake", "instinct"]
    player.move("short", good="honey", qty=3)
    assert player.turn()["shorts"]
    ok(player.post("/autopilot"))
    assert "Refused: Short 9000" in player.traces("patron")[1]["messages"][1]["content"]


@pytest.mark.parametrize(
    ("behave", "fault"),
    [(lambda _: completion("Pass."), "nothing usable"), (lambda _: (400, {"error": "k3y"}), "400")],
)
def test_a_model_that_fails_does_nothing_and_says_so(faked, behave, fault):
    faked.fake.behave = behave
    player = Player(faked, seed=1)
    before, plan = player.view(), ok(player.post("/autopilot"))
    assert (plan["outcome"], plan["did"]) == ("fallback", []) and player.view() == before
    assert fault in plan["fault"] and "k3y" not in plan["fault"]
    assert ok(player.post("/autopilot", {"engine": "instinct"}))["did"]


def test_a_player_who_moves_while_the_model_thinks_has_the_last_word(faked):
    player = Player(faked, seed=1)
    faked.fake.hang()
    with ThreadPoolExecutor(1) as pool:
        asked = pool.submit(player.post, "/autopilot")
        wait_for(lambda: faked.fake.requests, "the model's call")
        player.move("short", good="honey", qty=3)
        faked.fake.released.set()
        assert "moved on" in asked.result().json()["detail"]
    assert len(player.view()["queued"]) == 1 and not player.events("plan")


@pytest.mark.parametrize(
    ("scenario", "body", "status", "cause"),
    [
        ("wood", {"engine": "oracle"}, 422, "cannot play the Patron; use one of instinct"),
        ("wood", {"turn": 4}, 409, "is at turn 0"),
        ("workshop", {}, 409, "has no market"),
    ],
)
def test_what_cannot_be_planned_is_refused(mesh, scenario, body, status, cause):
    refused = Player(mesh, scenario=scenario).post("/autopilot", body)
    assert refused.status_code == status and cause in refused.json()["detail"]
