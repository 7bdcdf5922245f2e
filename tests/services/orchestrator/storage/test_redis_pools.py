import pytest
import redis

from ttw_orchestrator.storage import redis_pools
from ttw_orchestrator.storage.batch import Batch
from ttw_orchestrator.storage.redis_pools import Unconfirmed, store_outage
from ttw_orchestrator.storage.redis_store import RedisStore
from ttwcli.stack import probes
from ttwcore.contracts.base import BadInput


def a_write():
    batch = Batch()
    batch.put("key", field="value")
    return batch


@pytest.mark.stack
async def test_what_no_replica_holds_is_neither_acknowledged_nor_read(servers, monkeypatch):
    monkeypatch.setattr(redis_pools, "CONFIRM_MS", 10)
    async with RedisStore.connect(servers.redis_url) as store:
        assert await store.write(a_write())
    async with RedisStore.connect(servers.redis_url, replicas=1) as store:
        for call in (
            store.write(a_write()),
            store.fields("key", ["field"]),
            store.read_together(["key"], []),
        ):
            with pytest.raises(Unconfirmed, match="0 of 1"):
                await call


@pytest.mark.stack
@pytest.mark.parametrize("setting", ["maxmemory", "min-replicas-to-write"])
async def test_a_refusal_of_writes_names_the_setting_behind_it(servers, setting):
    with redis.Redis.from_url(servers.redis_url) as admin:
        admin.config_set(setting, 1)
        try:
            async with RedisStore.connect(servers.redis_url) as store:
                with pytest.raises(redis.ResponseError) as refusal:
                    await store.write(a_write())
            by_the_doctor = probes.redis_fault(servers.redis_url, write=True)
        finally:
            admin.config_set(setting, 0)
    assert str(store_outage(refusal.value)) == by_the_doctor and f"`{setting}`" in by_the_doctor


@pytest.mark.parametrize("url", ["http://:hush@host", "redis+sentinel://:hush@host"])
async def test_a_wrong_url_is_refused_by_its_variable(url):
    with pytest.raises(BadInput, match=r"^TTW_REDIS_URL: is not a \w+ URL"):
        async with RedisStore.connect(url):
            pass
