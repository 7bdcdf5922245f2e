"""A job is sent again when NATS has lost it, and only then."""

import asyncio
import contextlib
import time
import uuid

import pytest

from ttw_orchestrator.jobs.dispatcher import Dispatcher
from ttwcore.contracts.jobs import Job
from ttwcore.mesh import subjects
from ttwcore.mesh.bus import Bus
from ttwcore.mesh.consume import answer_jobs
from ttwcore.mesh.settings import Settings

pytestmark = pytest.mark.stack


@contextlib.asynccontextmanager
async def mesh(servers, name):
    """Gives a way to ask, and a way to add a worker with one slot."""
    settings = Settings(nats_url=servers.nats_url, ack_wait_s=0.5)
    queue, stop, workers = subjects.market(name), asyncio.Event(), []
    async with contextlib.AsyncExitStack() as opened:
        bus = await opened.enter_async_context(Bus.connect(settings, "orchestrator"))
        dispatcher = Dispatcher(bus)
        await bus.declare(queue)
        await dispatcher.start()

        def ask():
            job = Job(id=uuid.uuid4().hex, run="run", deadline=time.time() + 30)
            return asyncio.create_task(dispatcher.ask(queue, job, Job))

        async def work(answer):
            own = await opened.enter_async_context(Bus.connect(settings, "worker"))
            serving = answer_jobs(own, queue, Job, answer, slots=1, stop=stop)
            workers.append(asyncio.create_task(serving))

        yield bus, queue, ask, work
        stop.set()
        await asyncio.gather(*workers)


async def test_a_job_lost_from_a_queue_that_never_empties_is_sent_again(servers):
    async def echo(job):
        return job

    async def keep(message):
        while True:
            await message.in_progress()
            await asyncio.sleep(0.1)

    async with mesh(servers, "lossy") as (bus, queue, ask, work):
        thief = await bus.js.pull_subscribe_bind(queue.durable, queue.stream)
        await bus.store(queue.subject, Job(id="other", run="run", deadline=0), "other")
        keeping = asyncio.create_task(keep((await thief.fetch(1))[0]))
        asked = ask()
        await (await thief.fetch(1))[0].ack_sync()
        await work(echo)
        assert await asked is not None
        assert await bus.depth(queue) and not await bus.is_busy(queue)
        keeping.cancel()


async def test_jobs_that_wait_or_take_long_are_answered_once_among_several_workers(servers):
    calls = []

    async def slowly(job):
        calls.append(job.id)
        assert await bus.is_busy(queue)
        await asyncio.sleep(3.5)
        return job

    async with mesh(servers, "slow") as (bus, queue, ask, work):
        await work(slowly)
        await work(slowly)
        before = (await bus.js.stream_info(queue.stream)).state.last_seq
        replies = await asyncio.gather(ask(), ask(), ask())
        assert sorted(calls) == sorted(reply.id for reply in replies)
        assert (await bus.js.stream_info(queue.stream)).state.last_seq == before + 3
