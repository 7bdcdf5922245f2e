"""The connection to NATS, and the streams that the mesh needs. Nothing newer than NATS 2.9."""

import contextlib
import logging
from collections.abc import AsyncIterator
from typing import Self

import nats
from nats.aio.client import Client
from nats.js import api
from nats.js.errors import APIError, NotFoundError
from pydantic import BaseModel

from ttwcore.contracts.base import BadInput
from ttwcore.mesh import subjects, telemetry
from ttwcore.mesh.settings import Settings
from ttwcore.mesh.subjects import Queue

log = logging.getLogger(__name__)

BUS_ERRORS = (nats.errors.Error, TimeoutError, OSError)
STREAM_CHANGED = 10058
# Body and headers together past NATS's 1 MiB close the connection for good.
MAX_BODY = 1_000_000
DAY = 86400


def _streams(replicas: int) -> list[api.StreamConfig]:
    def stream(name: str, subject: str, retention: api.RetentionPolicy) -> api.StreamConfig:
        return api.StreamConfig(
            name=name, subjects=[subject], retention=retention, num_replicas=replicas
        )

    queue, kept = api.RetentionPolicy.WORK_QUEUE, api.RetentionPolicy.LIMITS
    return [
        stream(subjects.JOBS, "ttw.job.>", queue).evolve(max_age=DAY),
        stream(subjects.NARRATION, "ttw.narration", queue).evolve(max_age=DAY),
        stream(subjects.REPLIES, "ttw.reply.>", kept).evolve(max_age=DAY, max_bytes=2**28),
        # Only a run's latest notice matters, so a follower that was away has no backlog.
        stream(subjects.NOTICES, "ttw.notice.*", kept).evolve(max_msgs_per_subject=1),
    ]


class Bus:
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

        client = await nats.connect(
            settings.nats_url.get_secret_value().split(","),
            name=name,
            max_reconnect_attempts=-1,
            reconnect_time_wait=1,
            ping_interval=3,
            error_cb=report,
        )
        try:
            bus = cls(client, settings)
            await bus.declare_streams()
            yield bus
        finally:
            with contextlib.suppress(*BUS_ERRORS):
                await client.close()

    async def declare_streams(self) -> None:
        for config in _streams(self._replicas):
            try:
                await self.js.add_stream(config)
            except APIError as error:
                if error.err_code != STREAM_CHANGED:
                    raise
                await self.js.update_stream(config)

    async def declare(self, queue: Queue) -> None:
        config = api.ConsumerConfig(
            durable_name=queue.durable,
            filter_subject=queue.subject,
            ack_policy=api.AckPolicy.EXPLICIT,
            ack_wait=self.ack_wait_s,
        )
        await self.js.add_consumer(queue.stream, config)

    async def depth(self, queue: Queue) -> int:
        """Messages waiting or being worked on."""
        try:
            info = await self.js.consumer_info(queue.stream, queue.durable)
        except NotFoundError:
            return 0
        return (info.num_pending or 0) + (info.num_ack_pending or 0)

    async def store(self, subject: str, message: BaseModel, message_id: str) -> None:
        """Returns once JetStream holds the message. A repeated id within 2 minutes is dropped."""
        body = message.model_dump_json().encode()
        if len(body) > MAX_BODY:
            raise BadInput(f"a message of {len(body):,} bytes is past the limit of {MAX_BODY:,}")
        headers = {"Nats-Msg-Id": message_id, **telemetry.carrier()}
        await self.js.publish(subject, body, headers=headers, timeout=2)

    async def stored_reply(self, job_id: str) -> bytes | None:
        try:
            return (await self.js.get_last_msg(subjects.REPLIES, subjects.reply(job_id))).data
        except NotFoundError:
            return None
