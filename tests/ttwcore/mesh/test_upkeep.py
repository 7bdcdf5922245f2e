"""What a connection does about a NATS that has lost its store, or has no room."""

import asyncio
import shutil
import time

import pytest

from testbed.processes import Processes
from testbed.servers import program_path
from testbed.stack import free_port
from ttw_orchestrator.jobs.dispatcher import Dispatcher
from ttwcli.stack import probes
from ttwcli.stack.programs import NATS
from ttwcore.contracts.jobs import Job
from ttwcore.mesh import subjects
from ttwcore.mesh._outages import Cause
from ttwcore.mesh.bus import Bus
from ttwcore.mesh.consume import answer_jobs
from ttwcore.mesh.messaging import BUS_ERRORS
from ttwcore.mesh.settings import Settings

pytestmark = [pytest.mark.stack, pytest.mark.usefixtures("capped")]
QUEUE = subjects.market("engine")


class Nats:
    def __init__(self, processes):
        self._processes, self._port = processes, free_port()
        self.store, self.url = processes.folder / "store", f"nats://127.0.0.1:{self._port}"

    def start(self, room="1GB"):
        config = self._processes.folder / "nats.conf"
        config.write_text(f"jetstream {{ store_dir: store, max_file_store: {room} }}")
        flags = ["-c", config, "-a", "127.0.0.1", "-p", self._port]
        self._processes.start("nats", [program_path(NATS), *flags])
        self._processes.wait_for(lambda: probes.listens(self._port), "NATS")

    def stop(self):
        self._processes.running["nats"].terminate()
        self._processes.running["nats"].wait()

    def connect(self):
        return Bus.connect(Settings(nats_url=self.url), "test")


@pytest.fixture
def nats(tmp_path):
    with Processes(tmp_path) as processes:
        yield Nats(processes)


def job(name):
    return Job(id=name, run="run", deadline=time.time() + 60)


async def until(test):
    async with asyncio.timeout(30):
        while not test():
            await asyncio.sleep(0.01)


async def test_a_job_that_was_owed_is_answered_after_the_store_is_deleted(nats):
    async def echo(asked):
        return asked

    nats.start()
    async with nats.connect() as bus, nats.connect() as worker:
        await worker.declare(QUEUE)
        await (dispatcher := Dispatcher(bus)).start()
        asking = asyncio.create_task(dispatcher.ask(QUEUE, job("owed"), Job))
        while not await bus.depth(QUEUE):
            await asyncio.sleep(0.01)
        nats.stop()
        await until(lambda: bus.outage)
        assert (await bus.examine()).cause is Cause.BUS_DOWN
        shutil.rmtree(nats.store)
        nats.start()
        await until(lambda: bus.losses == worker.losses == len(subjects.STREAMS))
        stop = asyncio.Event()
        working = asyncio.create_task(answer_jobs(worker, QUEUE, Job, echo, slots=1, stop=stop))
        assert (await asking).id.startswith("owed") and await bus.examine() is None
        stop.set()
        await working


async def test_a_stream_or_a_consumer_that_is_deleted_is_made_again(nats):
    nats.start()
    async with nats.connect() as bus:
        await bus.declare(QUEUE)
        await bus.js.delete_consumer(QUEUE.stream, QUEUE.durable)
        await bus.js.delete_stream(subjects.REPLIES)
        assert await bus.examine() is None and bus.losses == 1
        await bus.store(QUEUE.subject, job("a"), "a")
        assert await bus.depth(QUEUE) == 1


async def test_a_consumer_that_is_ahead_of_its_stream_skips_nothing(nats):
    nats.start()
    async with nats.connect() as bus:
        await bus.declare(QUEUE)
        reader = await bus.js.pull_subscribe_bind(QUEUE.durable, QUEUE.stream)
        for name in "abc":
            await bus.store(QUEUE.subject, job(name), name)
        assert len(await reader.fetch(3)) == 3
    nats.stop()
    (messages,) = nats.store.glob(f"**/{subjects.JOBS}/msgs")
    shutil.rmtree(messages)
    nats.start()
    async with nats.connect() as bus:
        await bus.declare(QUEUE)
        assert await bus.examine() is None
        await bus.store(QUEUE.subject, job("new"), "new")
        reader = await bus.js.pull_subscribe_bind(QUEUE.durable, QUEUE.stream)
        assert Job.model_validate_json((await reader.fetch(1))[0].data).id == "new"


async def test_too_little_disk_is_named_until_there_is_room(nats):
    nats.start(room="20MB")
    assert "too little disk" in await asyncio.to_thread(probes.nats_fault, nats.url, write=True)
    async with nats.connect() as bus:
        await bus.declare(QUEUE)
        assert bus.outage.cause is (await bus.examine()).cause is Cause.BUS_DISK
        nats.stop()
        nats.start()
        await until(lambda: not bus.outage)
        await bus.store(QUEUE.subject, job("a"), "a")
        assert await bus.depth(QUEUE) == 1


async def test_jobs_that_cannot_be_stored_are_an_outage_though_replies_can(nats):
    nats.start()
    async with nats.connect() as bus:
        await bus.store(QUEUE.subject, job("first"), "first")
    # After a start, NATS opens a stream's file only when it first writes to it.
    nats.stop()
    nats.start()
    async with nats.connect() as bus:
        (folder,) = nats.store.glob(f"**/{subjects.JOBS}")
        shutil.rmtree(folder)
        with pytest.raises(BUS_ERRORS):
            await bus.store(QUEUE.subject, job("a"), "a")
        assert (await bus.examine()).cause is Cause.BUS_FILES
        nats.stop()
        nats.start()
        await until(lambda: bus.is_connected and not bus.outage)
        assert await bus.examine() is None
        assert (await bus.js.stream_info(subjects.JOBS)).state.messages == 0
