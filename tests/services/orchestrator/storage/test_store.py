"""The store in memory and the store on Redis keep one contract."""

import asyncio
import uuid

import pytest
from redis.exceptions import ResponseError

from ttw_orchestrator.storage.batch import CHUNK, MAX_COUNT, Batch
from ttw_orchestrator.storage.memory_store import MemoryStore
from ttw_orchestrator.storage.redis_store import RedisStore


@pytest.fixture(params=["memory", pytest.param("redis", marks=pytest.mark.stack)])
def url(request):
    return request.getfixturevalue("servers").redis_url if request.param == "redis" else None


@pytest.fixture
async def store(url):
    if url is None:
        yield MemoryStore()
        return
    async with RedisStore.connect(url) as connected:
        yield connected


@pytest.fixture
def key():
    return uuid.uuid4().hex


async def write(store, *writes, guards=()):
    batch = Batch()
    for guard in guards:
        batch.expect(*guard)
    for one in writes:
        batch.do(*one)
    return await store.write(batch)


async def test_a_key_that_is_absent_reads_as_empty(store, key):
    await store.ping()
    assert await store.fields(key, ["a"]) == [None] and await store.all_fields(key) == {}
    assert await store.field_count(key) == await store.item_count(key) == 0
    assert await store.items(key, 0, 9) == await store.members(key) == []
    assert await store.scored(key, 0, 9) == await store.descending(key, None, 9) == []
    assert await store.read_together([key], [key]) == ([{}], [[]])
    assert await store.value(key) is None


async def test_a_failed_guard_leaves_every_key_as_it_was(store, key):
    log = f"{key}:log"
    assert await write(store, ("HSET", key, "version", 1), guards=[(key, "version", "")])
    change = [("RPUSH", log, "entry"), ("HSET", key, "version", 2)]
    for stale in ("", "0"):
        assert not await write(store, *change, guards=[(key, "salt", ""), (key, "version", stale)])
    assert await store.read_together([key], [log]) == ([{b"version": b"1"}], [[]])
    assert await write(store, *change, guards=[(key, "version", "1")])
    assert await store.read_together([key], [log]) == ([{b"version": b"2"}], [[b"entry"]])


async def test_of_racing_writes_under_one_guard_exactly_one_is_made(store, key):
    racing = (write(store, ("HSET", key, "by", n), guards=[(key, "by", "")]) for n in range(8))
    made = await asyncio.gather(*racing)
    assert sum(made) == 1 and await store.fields(key, ["by"]) == [b"%d" % made.index(True)]


async def test_fields_hold_text_bytes_and_counts_and_a_first_value_can_be_kept(store, key):
    await write(
        store,
        ("HSET", key, "text", "\N{SNOWMAN}", 7, b"\x00\xff", "blank", ""),
        ("HSETNX", key, "text", "later"),
        ("HINCRBY", key, "count", 5),
        ("HINCRBY", key, "count", 2),
    )
    found = await store.fields(key, ["text", "7", "blank", "count", "other"])
    assert found == ["\N{SNOWMAN}".encode(), b"\x00\xff", b"", b"7", None]
    assert await store.field_count(key) == 4


async def test_a_list_keeps_its_order_at_any_length(store, key):
    batch, count = Batch(), 9 * CHUNK
    batch.append(key, list(range(count)))
    await store.write(batch)
    assert await store.item_count(key) == count
    assert await store.items(key, CHUNK - 1, CHUNK) == [b"%d" % n for n in (CHUNK - 1, CHUNK)]
    assert await store.items(key, count - 1, count + 9) == [b"%d" % (count - 1)]
    assert await store.items(key, count, count + 9) == []


async def test_a_set_holds_each_member_once(store, key):
    await write(store, *[("SADD", key, one) for one in "abab"], *[("SREM", key, x) for x in "bz"])
    assert await store.members(key) == ["a"]


async def test_members_are_found_by_their_latest_score(store, key):
    scores = [(1.5, "a"), (9, "b"), (3, "c"), (2.25, "b"), (2, "gone")]
    await write(store, *[("ZADD", key, *pair) for pair in scores], ("ZREM", key, "gone"))
    assert await store.scored(key, 1.5, 3) == ["b", "c"]
    assert await store.scored(key, 0, 9, limit=2) == ["a", "b"]


async def test_members_of_one_score_are_paged_from_the_last(store, key):
    await write(store, *[("ZADD", key, 0, one) for one in "bdac"])
    assert await store.descending(key, None, 2) == ["d", "c"]
    assert await store.descending(key, "c", 9) == ["b", "a"]


async def test_a_value_is_replaced_and_removed(store, key):
    await write(store, ("SET", key, 1), ("SET", key, 1766735713.25))
    assert await store.value(key) == b"1766735713.25"
    await write(store, ("UNLINK", key), ("UNLINK", key))
    assert await store.value(key) is None


@pytest.mark.parametrize("held", [2**63 - 1, "many", "1e999", "nan"])
async def test_no_count_can_fail_a_write(store, key, held):
    await write(store, ("HSET", key, "count", held))
    assert await write(store, ("HINCRBY", key, "count", 2**63), ("HSET", key, "after", 1))
    assert await store.fields(key, ["count", "after"]) == [b"%d" % MAX_COUNT, b"1"]


@pytest.mark.parametrize("last", [("HSET", "a", 1), ("ZADD", 1, "a"), ("HINCRBY", "a", 1)])
async def test_a_key_of_the_wrong_kind_is_found_before_anything_is_written(store, key, last):
    await write(store, ("RPUSH", f"{key}:log", "entry"))
    for failing in ((last[0], f"{key}:log", *last[1:]), ("RENAME", f"{key}:absent", key)):
        with pytest.raises(ResponseError, match="nothing was written"):
            await write(store, ("HSET", key, "version", 1), failing)
    assert await store.all_fields(key) == {}


@pytest.mark.parametrize(
    "wrong", [("ZADD", float("nan"), "a"), ("HSET", "a"), ("RPUSH",), ("HINCRBY", "a", "1.5")]
)
def test_arguments_that_the_store_would_refuse_never_reach_it(wrong):
    with pytest.raises(ValueError, match=wrong[0]):
        Batch().do(wrong[0], "key", *wrong[1:])


async def test_the_meter_counts_only_what_is_new(store, key):
    adding = [("RPUSH", f"{key}:log", "abc", "de"), ("HSETNX", f"{key}:texts", "k", "four")]
    for total in (b"10", b"15"):
        await write(store, *adding, ("METER", key, "size"))
        assert await store.fields(key, ["size"]) == [total]


async def test_a_renamed_hash_is_read_in_pages_and_goes_with_its_last_holder(store, key):
    fields = [part for n in range(600) for part in (f"field-{n}", n)]
    draft = f"{key}:draft"
    await write(store, ("HSET", draft, "holders", 2, *fields), ("RENAME", draft, key))
    await write(store, ("RELEASE", key, "holders"))
    cursor, found = await store.some_fields(key, 0)
    while cursor:
        cursor, page = await store.some_fields(key, cursor)
        found |= page
    assert len(found) == 601 and await store.field_count(draft) == 0
    await write(store, ("RELEASE", key, "holders"))
    assert await store.field_count(key) == 0
