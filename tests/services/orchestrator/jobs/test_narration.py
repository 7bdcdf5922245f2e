"""Narration goes through the pipeline, and never holds a story up or changes it."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from testbed.fake_engine import completion, obeying
from testbed.memory import MemoryMesh, fake_mesh
from testbed.player import Player, ok
from testbed.stack import wait_for
from ttw_orchestrator.jobs import owed
from ttw_orchestrator.jobs.handlers.narration import NO_REPLY
from ttw_orchestrator.storage import keys
from ttw_orchestrator.storage.batch import Batch
from ttwcore.contracts.jobs import BUDGET_SPENT, MOVED_ON
from ttwcore.contracts.narration import Narrated, Narration
from ttwcore.mesh import subjects


def is_narration(body):
    return "headline" in json.dumps(body)


def calls(mesh):
    return sum(map(is_narration, mesh.fake.requests))


def hold(mesh, *, narration):
    """Holds the narrator's calls, or else the creatures', until the event is set."""
    released = threading.Event()

    def behave(body):
        if is_narration(body) == narration:
            released.wait(60)
        return completion(obeying(body))

    mesh.fake.behave = behave
    return released


def pending(player):
    return [entry["pending"] for entry in ok(player.get("/narration"))]


def narrated_turns(player):
    return [row["turn"] for row in player.traces("narrator")]


def has_job_in_hand(mesh):
    return bool(mesh.bus.consumers[subjects.NARRATOR].in_hand)


def test_a_slow_narrator_delays_no_turn_and_skips_the_turns_that_the_story_passed(faked):
    released, player = hold(faked, narration=True), Player(faked)
    player.turn()
    wait_for(lambda: calls(faked), "the first call")
    player.turns(3)
    assert pending(player) == [True] * 4
    released.set()
    player.narration(4)
    assert [player.narration(turn)["reason"] for turn in (2, 3)] == [MOVED_ON] * 2
    assert narrated_turns(player) == [1, 4] and calls(faked) == 2


def test_narration_changes_neither_the_version_nor_the_digest(faked):
    def marks():
        headers = {"Authorization": f"Bearer {faked.operator_token}"}
        public = ok(faked.http.get(f"/internal/runs/{player.id}/public", headers=headers))
        return public["version"], player.view()["digest"], player.events()

    released, player = hold(faked, narration=True), Player(faked)
    player.turn()
    before = marks()
    released.set()
    player.narration(1)
    assert marks() == before and narrated_turns(player) == [1]


def test_the_narrator_waits_for_the_market_and_gives_up_a_turn_that_is_passed_meanwhile(faked):
    other, released = Player(faked), hold(faked, narration=False)
    player = Player(faked, cast=dict.fromkeys(other.view()["creatures"], "instinct"))
    with ThreadPoolExecutor() as pool:
        trading = pool.submit(other.turn)
        wait_for(lambda: faked.fake.requests, "the other story's calls")
        player.turn()
        wait_for(lambda: has_job_in_hand(faked), "the narrator to take the job")
        player.turn()
        assert player.narration(1)["reason"] == MOVED_ON
        assert pending(player) == [False, True] and calls(faked) == 0
        released.set()
        trading.result()
    player.narration(2)
    assert narrated_turns(player) == [2]


def test_the_narrator_calls_no_model_once_the_budget_is_spent(tmp_path):
    with fake_mesh(tmp_path, token_budget=500) as mesh:
        player = Player(mesh)
        player.turn()
        assert player.narration(1)["reason"] == BUDGET_SPENT and calls(mesh) == 0


def test_a_narrator_that_was_away_catches_up_with_one_call(faked):
    player = Player(faked)
    with faked.without("narrator"):
        player.turns(5)
    player.narration(5)
    assert pending(player) == [False] * 5
    assert narrated_turns(player) == [5] and calls(faked) == 1


def test_a_call_that_a_killed_narrator_had_in_hand_is_made_again(faked):
    released, player = hold(faked, narration=True), Player(faked)
    player.turn()
    wait_for(lambda: calls(faked), "the call")
    with faked.without("narrator"):
        released.set()
    player.narration(1)
    assert narrated_turns(player) == [1] and calls(faked) == 2


def test_words_written_while_the_orchestrator_was_away_are_kept_with_no_reader_and_no_call(faked):
    released, player = hold(faked, narration=True), Player(faked)
    player.turn()
    wait_for(lambda: calls(faked), "the call")
    with faked.without("orchestrator"):
        released.set()
        wait_for(lambda: not has_job_in_hand(faked), "the reply")
    wait_for(lambda: narrated_turns(player) == [1], "the sweeper")
    assert calls(faked) == 1
    wait_for(lambda: not faked.call(faked.store.members(keys.AWAITING)), "the run to be let go")


def test_the_ticker_stands_in_for_good_at_the_deadline(faked, monkeypatch):
    monkeypatch.setattr(owed, "NARRATION_S", 0.1)
    faked.kill("narrator")
    player = Player(faked)
    player.turn()
    assert (player.narration(1)["source"], player.narration(1)["reason"]) == ("ticker", NO_REPLY)


@pytest.mark.parametrize("kept", [(), (3,)], ids=["none", "gaps"])
def test_an_import_that_lacks_narration_is_caught_up(faked, mesh, kept):
    source = Player(mesh, turns=60)
    source.turns(60)
    export = source.export() | {"narration": [source.narration(turn) for turn in kept]}
    headers = {"Authorization": f"Bearer {faked.operator_token}"}
    player = Player.of(faked, ok(faked.http.post("/v1/imports", json=export, headers=headers)))
    player.narration(60)
    assert narrated_turns(player) == [60] and not any(pending(player)[3:])


def test_narration_that_release_0_1_left_undone_is_made_when_it_is_read(faked):
    player, forget = Player(faked), Batch()
    forget.do("SREM", keys.AWAITING, player.id)
    with faked.without("narrator"):
        player.turn()
        with faked.without("orchestrator"):
            faked.call(faked.store.write(forget))
    player.narration(1)
    assert narrated_turns(player) == [1]


def test_words_that_release_0_1_left_in_its_stream_are_kept(faked):
    async def leave(words):
        async with faked.bus.connect(faked.settings, "narrator") as bus:
            await bus.store(subjects.NARRATIONS.subject, words, "left")

    faked.kill("narrator")
    player, narration = Player(faked), Narration(turn=1, headline="From before", ticker=())
    player.turn()
    faked.call(leave(Narrated(run=player.id, narration=narration)))
    assert player.narration(1)["headline"] == "From before"


def test_with_instinct_as_narrator_nothing_is_sent_or_stored():
    with MemoryMesh() as mesh:
        player = Player(mesh)
        player.turns(2)
        assert pending(player) == [False, False] and player.export()["narration"] == []
        assert subjects.NARRATOR.subject not in mesh.bus.streams[subjects.JOBS].latest
        assert mesh.call(mesh.store.members(keys.AWAITING)) == []
