"""The bus in memory and the bus on NATS keep one contract."""

import asyncio
import contextlib
import time
import uuid

import pytest

from ttwcore.contracts.base import BadInput
from ttwcore.contracts.jobs import Job
from ttwcore.mesh import subjects
from ttwcore.mesh._memory import MemoryServer
from ttwcore.mesh.bus import Bus
from ttwcore.mesh.consume import answer_jobs
from ttwcore.mesh.messaging import MAX_BODY, Progress
from ttwcore.mesh.settings import Settings

ACK_WAIT_S = 0.4


@pytest.fixture(params=["memory", pytest.param("nats", marks=pytest.mark.stack)])
def connect(request):
    if request.param == "memory":
        server = MemoryServer()
        return lambda: server.connect(Settings(ack_wait_s=ACK_WAIT_S), "test")
    url = request.getfixturevalue("servers").nats_url
    return lambda: Bus.connect(Settings(nats_url=url, ack_wait_s=ACK_WAIT_S), "test")


@pytest.fixture
async def buses(connect):
    async with connect() as one, connect() as other:
        yield one, other


@pytest.fixture
def queue():
    return subjects.market(uuid.uuid4().hex)


def job(name=None, run="run", deadline_s=60):
    return Job(id=name or uuid.uuid4().hex, run=run, deadline=time.time() + deadline_s)


async def send(bus, queue, sent):
    return await bus.store(queue.subject, sent, f"{queue.durable}:{sent.id}")


async def until(test):
    async with asyncio.timeout(30):
        while not await test():
            await asyncio.sleep(0.01)


async def is_empty(bus, queue):
    return await bus.depth(queue) == 0


@contextlib.asynccontextmanager
async def running(start):
    stop = asyncio.Event()
    task = asyncio.create_task(start(stop))
    try:
        yield
    finally:
        stop.set()
        await task


@contextlib.asynccontextmanager
async def pulling(bus, queue):
    """Gives a way to wait for the next delivery, which is left unacknowledged."""
    arrived = asyncio.Queue()
    await bus.declare(queue)
    async with running(lambda stop: bus.pull(queue, 8, arrived.put, stop)):
        yield lambda: asyncio.wait_for(arrived.get(), 30)


async def test_a_message_reaches_those_whose_subject_matches_and_never_its_sender(buses):
    (sender, hearer), heard = buses, []
    await sender.subscribe("test.>", lambda *message: heard.append(("own", *message)))
    await hearer.subscribe("test.*", lambda *message: heard.append(message))
    await hearer.subscribe("answer.>", lambda subject, body: body + subject.encode())
    await until(lambda: sender.request("answer.a.b", b""))
    await sender.publish("test.a.b", b"too deep")
    await sender.publish("test.a", b"hello")
    assert await sender.request("answer.a.b", b"to ") == b"to answer.a.b"
    assert heard == [("test.a", b"hello")] and sender.is_connected


async def test_a_request_that_nobody_answers_gives_none(buses):
    await buses[1].subscribe("silent", lambda *_: None)
    assert await buses[0].request("silent", b"") is await buses[0].request("absent", b"") is None


async def test_a_repeated_id_is_stored_once_and_waits_for_a_consumer(buses, queue):
    (bus, worker), sent = buses, job()
    assert await bus.progress(queue) == Progress()
    place = await send(bus, queue, sent)
    assert await send(bus, queue, sent) == place
    await bus.declare(queue)
    assert (await bus.progress(queue))[:2] == (1, 0) and await bus.is_busy(queue)
    async with pulling(worker, queue) as next_one:
        delivery = await next_one()
        assert Job.model_validate_json(delivery.data) == sent
        assert await bus.progress(queue) == Progress(0, 1, place)
        await delivery.ack()
        await until(lambda: is_empty(bus, queue))


async def test_a_message_comes_again_until_it_is_acknowledged_or_given_up(buses, queue):
    bus, worker = buses
    async with pulling(worker, queue) as next_one:
        await send(bus, queue, job())
        first, second = await next_one(), await next_one()
        await second.nak(delay=0.01)
        third = await next_one()
        assert [one.metadata.num_delivered for one in (first, second, third)] == [1, 2, 3]
        await third.term()
        await until(lambda: is_empty(bus, queue))


async def test_each_follower_gets_only_the_latest_notice_of_a_run(buses):
    (bus, follower), run = buses, uuid.uuid4().hex
    for name in "ab":
        await bus.store(subjects.notice(run), job(name, run), f"{run}:{name}")
    for name in ("one", "other"):
        async with pulling(follower, subjects.notices(f"{name}_{run}")) as next_one:
            delivery = await next_one()
            assert Job.model_validate_json(delivery.data).id == "b"
            await delivery.ack()


async def test_a_message_past_the_limit_is_refused_and_the_connection_lives(buses, queue):
    with pytest.raises(BadInput, match="past the limit"):
        await send(buses[0], queue, job(run="x" * MAX_BODY))
    assert await send(buses[0], queue, job())


async def test_a_worker_keeps_to_its_slots_holds_its_job_and_stores_one_reply(buses, queue):
    (bus, worker), calls, released = buses, [], asyncio.Event()
    expired, first, second = job(deadline_s=-1), job(), job()

    async def answer(asked):
        calls.append(asked)
        await released.wait()
        return asked

    async with running(lambda stop: answer_jobs(worker, queue, Job, answer, slots=1, stop=stop)):
        for one in (expired, first, second):
            await send(bus, queue, one)
        await until(lambda: bus.is_held(queue, first.id))
        await asyncio.sleep(1.5 * ACK_WAIT_S)
        assert calls == [first] and await bus.stored_reply(first.id) is None
        released.set()
        await bus.store(queue.subject, first, f"{first.id}:again")
        await until(lambda: is_empty(bus, queue))
    assert calls == [first, second] and not await bus.is_busy(queue)
    assert Job.model_validate_json(await bus.stored_reply(first.id)) == first
