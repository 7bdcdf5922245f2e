"""Reads a queue: at least once, with heartbeats while working and a drain when told to stop."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from ttwcore.contracts.jobs import Job
from ttwcore.mesh import subjects, telemetry
from ttwcore.mesh.messaging import BUS_ERRORS, Delivery, MessageBus, encoded
from ttwcore.mesh.subjects import Queue

log = logging.getLogger(__name__)

M = TypeVar("M", bound=BaseModel)
J = TypeVar("J", bound=Job)
MAX_BACKOFF_S = 30


async def consume(
    bus: MessageBus,
    queue: Queue,
    kind: type[M],
    handle: Callable[[M], Awaitable[None]],
    *,
    slots: int,
    stop: asyncio.Event,
) -> None:
    """Handles up to `slots` messages at once. One whose handler raises comes again, later."""

    async def deliver(message: Delivery) -> None:
        try:
            await _deliver(bus, queue, message, kind, handle)
        except BUS_ERRORS as error:
            log.warning("%s: not acknowledged, so it will come again: %r", queue.durable, error)

    await bus.declare(queue)
    await bus.pull(queue, slots, deliver, stop)


async def _deliver(
    bus: MessageBus,
    queue: Queue,
    message: Delivery,
    kind: type[M],
    handle: Callable[[M], Awaitable[None]],
) -> None:
    try:
        content = kind.model_validate_json(message.data)
    except ValidationError as error:
        log.error("%s: dropped a message with %d faults", queue.durable, error.error_count())
        await message.term()
        return
    heartbeat = asyncio.create_task(_heartbeat(message, bus.ack_wait_s / 3))
    try:
        with telemetry.span(f"process {queue.durable}", parent=message.headers):
            await handle(content)
    except Exception:
        log.exception("%s: failed, and will be tried again", queue.durable)
        await message.nak(delay=min(message.metadata.num_delivered**2, MAX_BACKOFF_S))
    else:
        await message.ack()
    finally:
        heartbeat.cancel()


async def _heartbeat(message: Delivery, every_s: float) -> None:
    while True:
        await asyncio.sleep(every_s)
        with contextlib.suppress(*BUS_ERRORS):
            await message.in_progress()


async def answer_jobs(
    bus: MessageBus,
    queue: Queue,
    kind: type[J],
    answer: Callable[[J], Awaitable[BaseModel]],
    *,
    slots: int,
    stop: asyncio.Event,
    costly: bool = True,
) -> None:
    """Replies to each job before acknowledging it, and drops jobs past their deadline.

    With `costly`, the reply is stored first, and a job whose reply is stored is not answered again.
    """
    answering: dict[str, asyncio.Task[None]] = {}

    async def answer_once(job: J) -> None:
        if costly and await bus.stored_reply(job.id) is not None:
            return
        reply = await answer(job)
        if not costly:
            # If it is lost the job is sent again, which costs less than waiting for every receipt.
            await bus.publish(subjects.reply(job.id), encoded(reply))
            return
        while True:
            try:
                await bus.store(subjects.reply(job.id), reply, job.id)
                return
            except BUS_ERRORS:
                # The reply cost a model call: keep it until NATS is back.
                if time.time() > job.deadline:
                    raise
                await asyncio.sleep(0.5)

    async def handle(job: J) -> None:
        if time.time() >= job.deadline:
            log.info("dropped the expired job %s", job.id)
            return
        if job.id not in answering:
            answering[job.id] = asyncio.create_task(answer_once(job))
            answering[job.id].add_done_callback(lambda _: answering.pop(job.id))
        await answering[job.id]

    def on_inquiry(_: str, body: bytes) -> bytes | None:
        job_id = body.decode(errors="replace")
        return b"yes" if job_id in answering or (answering and not job_id) else None

    await bus.subscribe(subjects.holding(queue), on_inquiry)
    await consume(bus, queue, kind, handle, slots=slots, stop=stop)
