"""Makes the streams and consumers, makes them again when they are lost, and says when it cannot."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable
from datetime import datetime
from functools import partial

from nats.aio.client import Client
from nats.js import api
from nats.js.errors import APIError, NotFoundError

from ttwcore.contracts.base import BadInput
from ttwcore.mesh import subjects
from ttwcore.mesh._outages import Cause, Outage, jetstream_outage
from ttwcore.mesh.messaging import BUS_ERRORS
from ttwcore.mesh.settings import Settings
from ttwcore.mesh.subjects import Queue

log = logging.getLogger(__name__)

STREAM_CHANGED = 10058
NOT_A_CLUSTER = 10074
# JetStream has no leader yet, or too few nodes for the replicas.
NOT_YET = (10004, 10005, 10008, 10023, 10118)
DAY = 86400
REPLY_BYTES = 2**28
ROUND_S = 5
RETRY_S = 0.5
REQUEST_S = 3
PATIENCE_S = 20
"""How long a start waits for JetStream, before it goes on and reports the outage."""
# Longer than an election, and than a stall of this process, through which jobs simply wait.
SILENCE_S = 10
PROBE, _JOB_PROBE = subjects.reply("probe"), "ttw.job.probe"
# A few bytes may still fit in the last block of a disk on which a job has just failed to.
LARGE_PROBE = b"{}".ljust(2**15)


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
        # Only a run's latest notice matters, so a follower that was away has no backlog.
        stream(subjects.NOTICES).evolve(max_msgs_per_subject=1),
        stream(subjects.REPLIES).evolve(max_age=DAY, max_bytes=REPLY_BYTES),
    ]


class Upkeep:
    """Every connection has one, so any service that is left heals what it needs."""

    def __init__(self, client: Client, settings: Settings) -> None:
        self._client, self._js = client, client.jetstream(timeout=REQUEST_S)
        self._replicas, self._ack_wait_s = settings.nats_replicas, settings.ack_wait_s
        self._queues: list[Queue] = []
        self._made_at: dict[str, datetime | None] = {}
        self._doubted, self._checking = asyncio.Event(), asyncio.Lock()
        self._silent_since: float | None = None
        self._write_failed = False
        self.outage: Outage | None = None
        self.losses = 0

    async def declare_streams(self) -> None:
        for config in _streams(self._replicas):
            await self._patiently(partial(self._declare_stream, config))

    async def declare(self, queue: Queue) -> None:
        await self._patiently(partial(self._declare_consumer, queue))
        if queue not in self._queues:
            self._queues.append(queue)

    def doubt(self, *, write_failed: bool = False) -> None:
        """Something has failed, or the connection is new, so the next check should not wait."""
        self._write_failed |= write_failed
        self._doubted.set()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(RETRY_S)
            if not (is_ailing := bool(self.outage or self._silent_since)):
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._doubted.wait(), ROUND_S)
            write = is_ailing or self._doubted.is_set()
            self._doubted.clear()
            try:
                await self.check(write=write)
            except Exception:
                log.exception("the check of JetStream failed, and will be tried again")

    async def check(self, *, write: bool) -> Outage | None:
        """Mends what is missing. Only a write shows a disk that has filled."""
        async with self._checking:
            if not self._client.is_connected:
                self._silent_since = None
                return Outage(Cause.BUS_DOWN)
            found = None
            try:
                await self._mend()
                if write:
                    await self._try_writing()
            except BUS_ERRORS as error:
                found = jetstream_outage(error)
            except BadInput as error:
                found = Outage(Cause.BUS_STREAMS, str(error))
            if not self._client.is_connected:
                return Outage(Cause.BUS_DOWN)
            self._record(found)
            return found

    async def _try_writing(self) -> None:
        await self._js.publish(PROBE, LARGE_PROBE if self._write_failed else b"{}")
        if self._write_failed:
            # The probes keep the file of replies open, so it outlives a folder that is deleted.
            stored = await self._js.publish(_JOB_PROBE, LARGE_PROBE)
            self._write_failed = False
            await self._js.delete_msg(subjects.JOBS, stored.seq)

    def _record(self, found: Outage | None) -> None:
        if found and found.cause is Cause.BUS_SILENT:
            self._silent_since = self._silent_since or time.monotonic()
            if time.monotonic() - self._silent_since < SILENCE_S:
                return
        else:
            self._silent_since = None
        if found != self.outage:
            log.warning("%s", found or "JetStream is well again")
        self.outage = found

    async def _mend(self) -> None:
        for config in _streams(self._replicas):
            name = str(config.name)
            try:
                # Read first, so that a sound consumer is never seen ahead of its stream.
                reached = await self._places_reached(name)
                stream = await self._js.stream_info(name)
            except NotFoundError:
                reached, stream = {}, await self._declare_stream(config)
            self._note_age(stream)
            if (stream.config.num_replicas or 1) < self._replicas:
                await self._declare_stream(config)
            for queue in [queue for queue in self._queues if queue.stream == name]:
                if reached.get(queue.durable, 0) > stream.state.last_seq:
                    # A power cut took the stream's tail. This consumer would skip new messages.
                    with contextlib.suppress(NotFoundError):
                        await self._js.delete_consumer(name, queue.durable)
                    del reached[queue.durable]
                    self.losses += 1
                if queue.durable not in reached:
                    log.warning("making the consumer %s again", queue.durable)
                    await self._declare_consumer(queue)

    async def _places_reached(self, stream: str) -> dict[str, int]:
        if not any(queue.stream == stream for queue in self._queues):
            return {}
        consumers = await self._js.consumers_info(stream)
        return {one.name: one.delivered.stream_seq if one.delivered else 0 for one in consumers}

    def _note_age(self, stream: api.StreamInfo) -> None:
        """Another service may have made a stream again before this one saw that it was gone."""
        name = str(stream.config.name)
        if self._made_at.get(name, stream.created) != stream.created:
            log.warning("the stream %s was lost, and has been made again", name)
            self.losses += 1
        self._made_at[name] = stream.created

    async def _patiently(self, call: Callable[[], Awaitable[object]]) -> None:
        """Waits out a cluster that is forming. A longer outage is left to `run`."""
        give_up = time.monotonic() + PATIENCE_S
        while not self.outage:
            try:
                await call()
                return
            except BUS_ERRORS as error:
                found = jetstream_outage(error)
                code = error.err_code if isinstance(error, APIError) else None
                may_pass = code in (None, *NOT_YET)
                is_outage = found.cause is not Cause.BUS_STREAMS or isinstance(error, NotFoundError)
                if not (may_pass or is_outage):
                    raise
                log.warning("%s", found)
                if not may_pass or time.monotonic() > give_up:
                    self.outage = found
                    return
                await asyncio.sleep(RETRY_S)

    async def _declare_stream(self, config: api.StreamConfig) -> api.StreamInfo:
        try:
            stream = await self._js.add_stream(config)
        except APIError as error:
            if error.err_code == NOT_A_CLUSTER:
                mend = "NATS is not a cluster; set it to 1, or join the nodes"
                raise BadInput(f"TTW_NATS_REPLICAS: {mend}") from error
            if error.err_code != STREAM_CHANGED:
                raise
            # One process started without the setting must not strip a stream of its copies.
            held = (await self._js.stream_info(str(config.name))).config.num_replicas or 1
            replicas = max(held, self._replicas)
            stream = await self._js.update_stream(config.evolve(num_replicas=replicas))
        self._note_age(stream)
        return stream

    async def _declare_consumer(self, queue: Queue) -> None:
        config = api.ConsumerConfig(
            durable_name=queue.durable,
            filter_subject=queue.subject,
            ack_policy=api.AckPolicy.EXPLICIT,
            ack_wait=self._ack_wait_s,
        )
        await self._js.add_consumer(queue.stream, config)
