"""The connection to NATS. Nothing newer than NATS 2.9."""

import asyncio
import contextlib
import logging
import random
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Self

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.js.errors import NotFoundError
from pydantic import BaseModel

from ttwcore.mesh import subjects, telemetry
from ttwcore.mesh._outages import Cause, Outage
from ttwcore.mesh._upkeep import DAY as DAY
from ttwcore.mesh._upkeep import NOT_A_CLUSTER as NOT_A_CLUSTER
from ttwcore.mesh._upkeep import NOT_YET as NOT_YET
from ttwcore.mesh._upkeep import STREAM_CHANGED as STREAM_CHANGED
from ttwcore.mesh._upkeep import Upkeep
from ttwcore.mesh.messaging import BUS_ERRORS as BUS_ERRORS
from ttwcore.mesh.messaging import MAX_BODY as MAX_BODY
from ttwcore.mesh.messaging import Deliverer, Listener, MessageBus, encoded
from ttwcore.mesh.messaging import Progress as Progress
from ttwcore.mesh.pull import Pull
from ttwcore.mesh.settings import Settings
from ttwcore.mesh.subjects import Queue

log = logging.getLogger(__name__)

ALIVE_S = 10
CHECK_S = 2
ANSWER_S = 1
# Longer than an election, so that a healthy node is not left for its sake.
CUT_OFF_AFTER = 4


class Bus(MessageBus):
    def __init__(self, client: Client, settings: Settings) -> None:
        self.client = client
        self.js = client.jetstream()
        self.ack_wait_s = settings.ack_wait_s
        self._upkeep = Upkeep(client, settings)

    @classmethod
    @contextlib.asynccontextmanager
    async def connect(cls, settings: Settings, name: str) -> AsyncIterator[Self]:
        """Waits for NATS for as long as it takes, now and after every loss."""

        async def report(error: Exception) -> None:
            log.warning("NATS: %s", error or type(error).__name__)

        async def on_return() -> None:
            bus._upkeep.doubt()

        urls = settings.nats_url.get_secret_value().replace(",", " ").split()
        client = Client()
        bus = cls(client, settings)
        await client.connect(
            # Shuffled once, so that a reconnection goes to the next node and not the same again.
            random.sample(urls, len(urls)),
            dont_randomize=True,
            name=name,
            no_echo=True,
            max_reconnect_attempts=-1,
            reconnect_time_wait=1,
            # Three missed pings end a connection. Hurry only where there is another node to go to.
            ping_interval=3 if len(urls) == 1 else 1.5,  # type: ignore[arg-type]
            error_cb=report,
            reconnected_cb=on_return,
        )
        background = [asyncio.create_task(bus._leave_cut_off_nodes())] if len(urls) > 1 else []
        try:
            await bus.declare_streams()
            background.append(asyncio.create_task(bus._upkeep.run()))
            if settings.alive_file:
                background.append(asyncio.create_task(bus._show_life(settings.alive_file)))
            yield bus
        finally:
            for task in background:
                task.cancel()
            with contextlib.suppress(*BUS_ERRORS):
                await client.close()

    async def declare_streams(self) -> None:
        await self._upkeep.declare_streams()

    @property
    def outage(self) -> Outage | None:
        return self._upkeep.outage if self.client.is_connected else Outage(Cause.BUS_DOWN)

    @property
    def losses(self) -> int:
        return self._upkeep.losses

    async def examine(self) -> Outage | None:
        return await self._upkeep.check(write=True)

    async def _leave_cut_off_nodes(self) -> None:
        """A node that has lost its peers still answers pings, but can store and deliver nothing."""
        failures = 0
        while True:
            try:
                await self.client.jetstream(timeout=CHECK_S).account_info()
                failures = 0
            except BUS_ERRORS:
                failures = failures + 1 if self.client.is_connected else 0
            if failures >= CUT_OFF_AFTER:
                log.warning("this NATS node has no quorum; moving to another")
                failures = 0
                with contextlib.suppress(*BUS_ERRORS):
                    await self.client.force_reconnect()
            await asyncio.sleep(CHECK_S)

    async def _show_life(self, file: Path) -> None:
        """The health check of a service that has no port."""
        while True:
            try:
                if not self.outage:
                    file.touch()
            except OSError as error:
                log.warning("TTW_ALIVE_FILE: %s cannot be written (%s)", file, error.strerror)
            await asyncio.sleep(ALIVE_S)

    async def declare(self, queue: Queue) -> None:
        await self._upkeep.declare(queue)

    async def progress(self, queue: Queue) -> Progress:
        try:
            info = await self.js.consumer_info(queue.stream, queue.durable)
        except NotFoundError:
            self._upkeep.doubt()
            return Progress()
        reached = info.delivered.stream_seq if info.delivered else 0
        return Progress(info.num_pending or 0, info.num_ack_pending or 0, reached)

    async def pull(self, queue: Queue, slots: int, deliver: Deliverer, stop: asyncio.Event) -> None:
        await Pull(self, queue, slots, deliver).run(stop)

    @property
    def is_connected(self) -> bool:
        return self.client.is_connected

    async def publish(self, subject: str, body: bytes = b"") -> None:
        await self.client.publish(subject, body)

    async def subscribe(self, subject: str, listener: Listener) -> None:
        async def hear(message: Msg) -> None:
            if (answer := listener(message.subject, message.data)) is not None and message.reply:
                await message.respond(answer)

        await self.client.subscribe(subject, cb=hear)

    async def request(self, subject: str, body: bytes) -> bytes | None:
        try:
            return (await self.client.request(subject, body, ANSWER_S)).data
        except BUS_ERRORS:
            return None

    async def store(self, subject: str, message: BaseModel, message_id: str) -> int:
        body = encoded(message)
        headers = {"Nats-Msg-Id": message_id, **telemetry.carrier()}
        try:
            return (await self.js.publish(subject, body, headers=headers, timeout=2)).seq
        except BUS_ERRORS:
            self._upkeep.doubt(write_failed=True)
            raise

    async def stored_reply(self, job_id: str) -> bytes | None:
        try:
            return (await self.js.get_last_msg(subjects.REPLIES, subjects.reply(job_id))).data
        except NotFoundError:
            return None
