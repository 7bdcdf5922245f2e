"""The short form of bench/scaling.py. It counts what is in flight, and times nothing."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from testbed.crowd import player_on, two_engine_stack
from testbed.fake_engine import FakeEngine
from testbed.stack import wait_for
from ttwcli.stack import scaling

pytestmark = pytest.mark.stack
CALLS = 5


@pytest.fixture(scope="module")
def mesh(tmp_path_factory):
    with (
        FakeEngine() as quick,
        FakeEngine() as slow,
        two_engine_stack(tmp_path_factory.mktemp("scaling"), quick, slow, 1) as (stack, scale),
    ):
        yield stack, scale, quick, slow


def outcomes(players):
    return [row["outcome"] for player in players for row in player.traces("creature")]


def test_a_slow_engine_does_not_hold_up_a_run_that_does_not_use_it(mesh):
    stack, _, _, slow = mesh
    slow.hang()
    with ThreadPoolExecutor() as pool:
        stuck = pool.submit(player_on(stack, "slow").turn)
        wait_for(lambda: len(slow.requests) == CALLS, "the slow engine to be called")
        player = player_on(stack, "quick")
        assert player.turns(3)["turn"] == 3
        assert not stuck.done()
        slow.released.set()
    assert outcomes([player]) == ["valid"] * 3 * CALLS


def test_four_workers_take_four_times_the_jobs_and_those_removed_finish_theirs(mesh):
    stack, scale, quick, _ = mesh
    players = [player_on(stack, "quick") for _ in range(4)]
    # The first turn shows how quick the engine is, so the next four may queue.
    players[0].turn()
    quick.reset()
    quick.hang()
    with ThreadPoolExecutor(4) as pool:
        turns = [pool.submit(queued_turn, player) for player in players]
        wait_for(lambda: stack.engines()["quick"]["queue"] == 4, "four jobs")
        wait_for(lambda: len(quick.requests) >= CALLS, "the first job")
        assert len(quick.requests) == CALLS
        scale("quick", 4)
        wait_for(lambda: len(quick.requests) == 4 * CALLS, "a job at each worker")
        scaling.scale(stack.data_dir, "quick", 1)
        quick.released.set()
        assert [turn.result()["turn"] for turn in turns] == [2, 1, 1, 1]
    wait_for(lambda: stack.engines()["quick"]["workers"] == 1, "three workers to leave")
    assert outcomes(players) == ["valid"] * 5 * CALLS
    assert len(quick.requests) == 4 * CALLS
    assert players[1].turn()["turn"] == 2


def queued_turn(player):
    """A worker reports its speed with its next heartbeat, and until then a queue is refused."""

    def played():
        answer = player.post("/turns", {})
        return answer.status_code != 429 and answer.raise_for_status().json()

    return wait_for(played, "room in the queue")
