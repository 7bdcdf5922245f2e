"""What a service needs of its bus. `bus.Bus` gives it on NATS, and `_memory` in one process."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping
from contextlib import AbstractAsyncContextManager
from typing import Any, NamedTuple, Protocol

import nats
from pydantic import BaseModel

from ttwcore.contracts.base import BadInput
from ttwcore.mesh import subjects
from ttwcore.mesh._outages import Cause, Outage
from ttwcore.mesh.settings import Settings
from ttwcore.mesh.subjects import Queue

BUS_ERRORS = (nats.errors.Error, TimeoutError, OSError)
# Body and headers together past NATS's 1 MiB close the connection for good.
MAX_BODY = 1_000_000

Listener = Callable[[str, bytes], bytes | None]
"""Is given a message's subject and body. What it returns is the answer, if one was requested."""


class Progress(NamedTuple):
    waiting: int = 0
    in_hand: int = 0
    reached: int = 0
    """The place in the stream of the last message that was handed out."""


class DeliveryCount(Protocol):
    @property
    def num_delivered(self) -> int: ...


class Delivery(Protocol):
    """A stored message in a consumer's hands. It comes again unless it is acknowledged in time."""

    @property
    def data(self) -> bytes: ...

    @property
    def headers(self) -> Mapping[str, str] | None: ...

    @property
    def metadata(self) -> DeliveryCount: ...

    async def ack(self) -> None:
        """It has been dealt with."""

    async def term(self) -> None:
        """It can never be dealt with, and must not come again."""

    async def nak(self, delay: float | None = None) -> None:
        """It should come again after `delay` seconds."""

    async def in_progress(self) -> None:
        """Starts the wait for its acknowledgement afresh."""


Deliverer = Callable[[Delivery], Coroutine[Any, Any, None]]


class MessageBus(Protocol):
    """One process's connection. A process never hears its own messages."""

    ack_wait_s: float

    @property
    def is_connected(self) -> bool: ...

    @property
    def outage(self) -> Outage | None:
        """Why no job can be sent, as far as is known without asking."""
        return None if self.is_connected else Outage(Cause.BUS_DOWN)

    @property
    def losses(self) -> int:
        """Rises whenever stored messages are found to be lost. Older places then mean nothing."""
        return 0

    async def examine(self) -> Outage | None:
        """Why no job can be sent, after asking the server and mending what can be mended."""
        return self.outage

    async def publish(self, subject: str, body: bytes = b"") -> None:
        """Reaches whoever is listening now, and is not kept."""

    async def subscribe(self, subject: str, listener: Listener) -> None:
        """In `subject`, `*` stands for one token and `>` for all the rest."""

    async def request(self, subject: str, body: bytes) -> bytes | None:
        """The first listener's answer, or None if nobody gives one promptly."""

    async def store(self, subject: str, message: BaseModel, message_id: str) -> int:
        """Gives its place once a stream holds it. A repeated id within 2 minutes is dropped."""

    async def stored_reply(self, job_id: str) -> bytes | None: ...

    async def declare(self, queue: Queue) -> None: ...

    async def progress(self, queue: Queue) -> Progress: ...

    async def pull(self, queue: Queue, slots: int, deliver: Deliverer, stop: asyncio.Event) -> None:
        """Delivers up to `slots` messages at once until `stop`, then waits for those in hand."""

    async def depth(self, queue: Queue) -> int:
        """Messages waiting or being worked on."""
        progress = await self.progress(queue)
        return progress.waiting + progress.in_hand

    async def is_held(self, queue: Queue, job_id: str = "") -> bool:
        """Whether a worker says that it has this job in hand or, with no id, any job."""
        return await self.request(subjects.holding(queue), job_id.encode()) is not None

    async def is_busy(self, queue: Queue) -> bool:
        """Workers are asked too, since a NATS that was killed counts some jobs as open for good."""
        progress = await self.progress(queue)
        return bool(progress.waiting or (progress.in_hand and await self.is_held(queue)))


Connect = Callable[[Settings, str], AbstractAsyncContextManager[MessageBus]]
"""Opens a connection for the service of this name."""


def encoded(message: BaseModel) -> bytes:
    body = message.model_dump_json().encode()
    if len(body) > MAX_BODY:
        raise BadInput(f"a message of {len(body):,} bytes is past the limit of {MAX_BODY:,}")
    return body
