"""The connection to NATS, and the streams that the mesh needs. Nothing newer than NATS 2.9."""

import asyncio
import contextlib
import logging
import random
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Self

import nats
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.js import api
from nats.js.errors import APIError, NotFoundError
from pydantic import BaseModel

from ttwcore.contracts.base import BadInput
from ttwcore.mesh import subjects, telemetry
from ttwcore.mesh.messaging import BUS_ERRORS as BUS_ERRORS
from ttwcore.mesh.messaging import MAX_BODY as MAX_BODY
from ttwcore.mesh.messaging import Deliverer, Listener, MessageBus, encoded
from ttwcore.mesh.messaging import Progress as Progress
from ttwcore.mesh.pull import Pull
from ttwcore.mesh.settings import Settings
from ttwcore.mesh.subjects import Queue

log = logging.getLogger(__name__)

STREAM_CHANGED = 10058
NOT_A_CLUSTER = 10074
# JetStream has no leader yet, or too few nodes for the replicas.
NOT_YET = (10004, 10005, 10008, 10023, 10118)
ALIVE_S = 10
CHECK_S = 2
ANSWER_S = 1
# Longer than an election, so that a healthy node is not left for its sake.
CUT_OFF_AFTER = 4
DAY = 86400


def _streams(replicas: int) -> list[api.StreamConfig]:
    def stream(name: str) -> api.StreamConfig:
        policy = api.RetentionPolicy
        return api.StreamConfig(
            name=name,
            subjects=[subjects.STREAMS[name]],
            retention=policy.WORK_QUEUE if name in subjects.WORK_QUEUES else policy.LIMITS,
            num_replicas=replicas,
        )

    return [
        stream(subjects.JOBS).evolve(max_age=DAY),
        stream(subjects.NARRATION).evolve(max_age=DAY),
        stream(subjects.REPLIES).evolve(max_age=DAY, max_bytes=2**28),
        # Only a run's latest notice matters, so a follower that was away has no backlog.
        stream(subjects.NOTICES).evolve(max_msgs_per_subject=1),
    ]


async def _patiently(doing: str, call: Callable[[], Awaitable[object]]) -> None:
    """Waits out a cluster that is forming, or is choosing a leader."""
    while True:
        try:
            await call()
            return
        except BUS_ERRORS as error:
            if isinstance(error, APIError) and error.err_code not in (None, *NOT_YET):
                raise
            log.warning("JetStream is not ready for %s: %s", doing, error or type(error).__name__)
            await asyncio.sleep(0.5)


class Bus(MessageBus):
    def __init__(self, client: Client, settings: Settings) -> None:
        self.client = client
        self.js = client.jetstream()
        self.ack_wait_s = settings.ack_wait_s
        self._replicas = settings.nats_replicas

    @classmethod
    @contextlib.asynccontextmanager
    async def connect(cls, settings: Settings, name: str) -> AsyncIterator[Self]:
        """Waits for NATS for as long as it takes, now and after every loss."""

        async def report(error: Exception) -> None:
            log.warning("NATS: %s", error or type(error).__name__)

        urls = settings.nats_url.get_secret_value().replace(",", " ").split()
        client = await nats.connect(
            # Shuffled once, so that a reconnection goes to the next node and not the same again.
            random.sample(urls, len(urls)),
            dont_randomize=True,
            name=name,
            no_echo=True,
            max_reconnect_attempts=-1,
            reconnect_time_wait=1,
            # Three missed pings end a connection. Hurry only where there is another node to go to.
            ping_interval=3 if len(urls) == 1 else 1.5,
            error_cb=report,
        )
        bus = cls(client, settings)
        background = [asyncio.create_task(bus._leave_cut_off_nodes())] if len(urls) > 1 else []
        try:
            await bus.declare_streams()
            if settings.alive_file:
                background.append(asyncio.create_task(bus._show_life(settings.alive_file)))
            yield bus
        finally:
            for task in background:
                task.cancel()
            with contextlib.suppress(*BUS_ERRORS):
                await client.close()

    async def declare_streams(self) -> None:
        for config in _streams(self._replicas):
            await _patiently(f"the stream {config.name}", partial(self._declare_stream, config))

    async def _declare_stream(self, config: api.StreamConfig) -> None:
        try:
            await self.js.add_stream(config)
        except APIError as error:
            if error.err_code == NOT_A_CLUSTER:
                mend = "NATS is not a cluster; set it to 1, or join the nodes"
                raise BadInput(f"TTW_NATS_REPLICAS: {mend}") from error
            if error.err_code != STREAM_CHANGED:
                raise
            # One process started without the setting must not strip a stream of its copies.
            held = (await self.js.stream_info(str(config.name))).config.num_replicas or 1
            await self.js.update_stream(config.evolve(num_replicas=max(held, self._replicas)))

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
                if self.client.is_connected:
                    file.touch()
            except OSError as error:
                log.warning("TTW_ALIVE_FILE: %s cannot be written (%s)", file, error.strerror)
            await asyncio.sleep(ALIVE_S)

    async def declare(self, queue: Queue) -> None:
        config = api.ConsumerConfig(
            durable_name=queue.durable,
            filter_subject=queue.subject,
            ack_policy=api.AckPolicy.EXPLICIT,
            ack_wait=self.ack_wait_s,
        )
        await _patiently(queue.durable, partial(self.js.add_consumer, queue.stream, config))

    async def progress(self, queue: Queue) -> Progress:
        try:
            info = await self.js.consumer_info(queue.stream, queue.durable)
        except NotFoundError:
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
        return (await self.js.publish(subject, body, headers=headers, timeout=2)).seq

    async def stored_reply(self, job_id: str) -> bytes | None:
        try:
            return (await self.js.get_last_msg(subjects.REPLIES, subjects.reply(job_id))).data
        except NotFoundError:
            return None
