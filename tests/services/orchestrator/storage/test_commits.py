"""A commit is whole or absent, and a stored reply answers only its own request."""

import copy

import pytest
from redis.asyncio import Redis

from testbed.board_api import BoardClient, noting
from testbed.boards import SOURCES
from testbed.fake_engine import completion, obeying
from testbed.large_boards import chain
from testbed.player import Player, ok
from ttw_orchestrator.storage.batch import Batch
from ttw_orchestrator.storage.keys import keys_of
from ttw_orchestrator.storage.redis_store import RedisStore
from ttw_orchestrator.storage.repository import RunRepository
from ttw_orchestrator.storage.texts import RunTexts
from ttwcore.contracts.chat import Trace

pytestmark = pytest.mark.usefixtures("capped")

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


def test_a_node_that_is_worked_again_after_a_restore_gets_a_new_reply(faked):
    faked.fake.behave = noting
    board = BoardClient(faked, board=chain(2), sources=SOURCES)
    operator = {"Authorization": f"Bearer {faked.operator_token}"}
    saved = faked.http.get(f"/v1/backups/{board.id}", headers=operator).content
    for _ in range(3):
        assert board.work("n0", "u0")["done"]
        board.call("DELETE", "")
        ok(faked.http.put(f"/v1/backups/{board.id}", headers=operator, content=saved))


@pytest.mark.stack
async def test_a_redis_that_is_out_of_memory_still_deletes_a_fork_and_its_parent(servers):
    async with Redis.from_url(servers.redis_url) as redis:
        store, batch = RedisStore(redis), Batch()
        await redis.hset(keys_of("parent").texts, "a", "text")
        await RunTexts(store).share(batch, "parent", "fork")
        await store.write(batch)
        await redis.config_set("maxmemory", 1)
        for run in ("parent", "fork"):
            await RunRepository(store, model_narrates=False).delete(run)
        assert await redis.keys() == []
