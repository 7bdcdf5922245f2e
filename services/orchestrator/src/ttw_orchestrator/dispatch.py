"""Sends a job and collects its reply, across restarts of NATS and of this process."""

import asyncio
import logging
import time
from typing import TypeVar

from nats.aio.msg import Msg
from pydantic import BaseModel, ValidationError

from ttwcore.contracts.jobs import Job
from ttwcore.mesh import subjects
from ttwcore.mesh.bus import BUS_ERRORS, Bus
from ttwcore.mesh.subjects import Queue

log = logging.getLogger(__name__)

R = TypeVar("R", bound=BaseModel)
LOOK_S = 1.0


class Dispatch:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._waiting: dict[str, asyncio.Future[bytes]] = {}

    async def start(self) -> None:
        # The quick way for a reply to arrive. The stored copy is the sure one.
        await self._bus.client.subscribe(subjects.reply(">"), cb=self._on_reply)

    async def ask(
        self, queue: Queue, job: Job, kind: type[R], *, resumed: bool = False
    ) -> R | None:
        """None if there is no usable reply by the deadline. `resumed`: it may have been sent."""
        subject = subjects.reply(job.id)
        arrival = self._waiting.setdefault(subject, asyncio.get_running_loop().create_future())
        try:
            body = await self._collect(queue, job, arrival, resumed)
            return None if body is None else kind.model_validate_json(body)
        except ValidationError:
            log.error("the reply to %s is not a %s", job.id, kind.__name__)
            return None
        finally:
            self._waiting.pop(subject, None)

    async def _collect(
        self, queue: Queue, job: Job, arrival: asyncio.Future[bytes], look: bool
    ) -> bytes | None:
        attempt, sent = 1, False
        while True:
            overdue = time.time() >= job.deadline
            try:
                if (look or overdue) and self._bus.client.is_connected:
                    # In this order: a worker stores its reply before the job leaves the queue.
                    lost = sent and not await self._bus.depth(queue)
                    if (stored := await self._bus.stored_reply(job.id)) is not None:
                        return stored
                    if lost:
                        attempt, sent = attempt + 1, False
                if not sent and not overdue:
                    await self._bus.store(queue.subject, job, f"{job.id}:{attempt}")
                    sent = True
            except BUS_ERRORS as error:
                log.warning("job %s: %r", job.id, error)
            if not arrival.done() and not overdue:
                await asyncio.wait([arrival], timeout=min(LOOK_S, job.deadline - time.time()))
            if arrival.done() or overdue:
                return arrival.result() if arrival.done() else None
            look = True

    async def _on_reply(self, message: Msg) -> None:
        arrival = self._waiting.get(message.subject)
        if arrival and not arrival.done():
            arrival.set_result(message.data)
