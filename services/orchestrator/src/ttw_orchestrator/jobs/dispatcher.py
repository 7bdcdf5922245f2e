"""Sends a job and collects its reply, across restarts of NATS and of this process."""

import asyncio
import logging
import time
from dataclasses import dataclass
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from ttwcore.contracts.base import text_ref
from ttwcore.contracts.jobs import Job
from ttwcore.mesh import subjects
from ttwcore.mesh.messaging import BUS_ERRORS, MessageBus
from ttwcore.mesh.subjects import Queue

log = logging.getLogger(__name__)

R = TypeVar("R", bound=BaseModel)
LOOK_S = 1.0


@dataclass
class _Sent:
    place: int
    seen: float
    """When it was last known to be waiting or in a worker's hands."""
    losses: int


def named_by_content(job: Job) -> Job:
    """A stored reply is found by its job's id, so no other request may ever have that id.

    The run's counters are not enough: a restore or a failover can set them back.
    """
    asked = job.model_dump_json(exclude={"deadline", "allowance"})
    return job.model_copy(update={"id": f"{job.id}:{text_ref(asked)[:16]}"})


class Dispatcher:
    def __init__(self, bus: MessageBus) -> None:
        self._bus = bus
        self._waiting: dict[str, asyncio.Future[bytes]] = {}

    async def start(self) -> None:
        # The quick way for a reply to arrive. The stored copy is the sure one.
        await self._bus.subscribe(subjects.reply(">"), self._on_reply)

    async def ask(
        self, queue: Queue, job: Job, kind: type[R], *, resumed: bool = False
    ) -> R | None:
        """None if there is no usable reply by the deadline. `resumed`: it may have been sent."""
        job = named_by_content(job)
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
        attempt = 1
        sent: _Sent | None = None
        while True:
            overdue = time.time() >= job.deadline
            try:
                if (look or overdue) and self._bus.is_connected:
                    # In this order: a worker stores its reply before the job leaves the queue.
                    lost = sent and not overdue and await self._is_lost(queue, job, sent)
                    if (stored := await self._bus.stored_reply(job.id)) is not None:
                        return stored
                    if lost:
                        attempt, sent = attempt + 1, None
                if not sent and not overdue:
                    place = await self._bus.store(queue.subject, job, f"{job.id}:{attempt}")
                    sent = _Sent(place, time.monotonic(), self._bus.losses)
            except BUS_ERRORS as error:
                log.warning("job %s: %r", job.id, error)
            if not arrival.done() and not overdue:
                await asyncio.wait([arrival], timeout=min(LOOK_S, job.deadline - time.time()))
            if arrival.done() or overdue:
                return arrival.result() if arrival.done() else None
            look = True

    async def _is_lost(self, queue: Queue, job: Job, sent: _Sent) -> bool:
        """A NATS that was killed may skip a job, and count others as in hand for ever."""
        progress = await self._bus.progress(queue)
        if sent.losses != self._bus.losses or not (progress.waiting or progress.in_hand):
            return True
        unseen_s = time.monotonic() - sent.seen
        is_waiting = progress.waiting and progress.reached < sent.place
        if is_waiting or (
            unseen_s > self._bus.ack_wait_s and await self._bus.is_held(queue, job.id)
        ):
            sent.seen = time.monotonic()
            return False
        # By then NATS would have handed it to another worker.
        return unseen_s > 2 * self._bus.ack_wait_s + LOOK_S

    def _on_reply(self, subject: str, body: bytes) -> None:
        arrival = self._waiting.get(subject)
        if arrival and not arrival.done():
            arrival.set_result(body)
