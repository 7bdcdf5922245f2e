"""The bus in one process and one event loop. The same tests hold it and NATS to one behaviour."""

import asyncio
import contextlib
import math
import re
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from functools import cache
from typing import Self

from cachetools import TTLCache
from pydantic import BaseModel

from ttwcore.mesh import subjects, telemetry
from ttwcore.mesh.messaging import Deliverer, Listener, MessageBus, Progress, encoded
from ttwcore.mesh.settings import Settings
from ttwcore.mesh.subjects import Queue

REPEAT_WINDOW_S = 120


@cache
def _pattern(subject: str) -> re.Pattern[str]:
    return re.compile(re.escape(subject).replace(r"\*", "[^.]+").replace(">", ".+"))


@dataclass(frozen=True)
class _Kept:
    place: int
    subject: str
    body: bytes
    headers: dict[str, str]


@dataclass
class _Stream:
    last_place: int = 0
    messages: dict[int, _Kept] = field(default_factory=dict)
    latest: dict[str, _Kept] = field(default_factory=dict)
    """By subject."""
    places: TTLCache[str, int] = field(default_factory=lambda: TTLCache(2**16, REPEAT_WINDOW_S))
    """By message id."""


class _Consumer:
    def __init__(self, queue: Queue, stream: _Stream, ack_wait_s: float) -> None:
        self.queue, self.stream, self.ack_wait_s = queue, stream, ack_wait_s
        self.reached = 0
        self.in_hand: dict[int, _Delivery] = {}
        self.changed = asyncio.Event()

    def waiting(self) -> list[_Kept]:
        matches = _pattern(self.queue.subject).fullmatch
        messages = self.stream.messages.values()
        return [one for one in messages if one.place > self.reached and matches(one.subject)]

    async def next(self) -> "_Delivery":
        while True:
            self.changed.clear()
            first = min(self.in_hand.values(), key=lambda delivery: delivery.due, default=None)
            left_s = first.due - time.monotonic() if first else None
            if first and left_s is not None and left_s <= 0:
                return self._hand_out(first.kept, first.num_delivered + 1)
            if waiting := self.waiting():
                self.reached = waiting[0].place
                return self._hand_out(waiting[0], 1)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(left_s):
                    await self.changed.wait()

    def _hand_out(self, kept: _Kept, times: int) -> "_Delivery":
        delivery = self.in_hand[kept.place] = _Delivery(self, kept, times)
        delivery.come_again_in(self.ack_wait_s)
        return delivery


class _Delivery:
    def __init__(self, consumer: _Consumer, kept: _Kept, num_delivered: int) -> None:
        self._consumer, self.kept, self.num_delivered = consumer, kept, num_delivered
        self.data, self.headers = kept.body, kept.headers
        self.due = math.inf

    @property
    def metadata(self) -> Self:
        return self

    async def ack(self) -> None:
        self._consumer.in_hand.pop(self.kept.place, None)
        if self._consumer.queue.stream in subjects.WORK_QUEUES:
            self._consumer.stream.messages.pop(self.kept.place, None)

    async def term(self) -> None:
        await self.ack()

    async def nak(self, delay: float | None = None) -> None:
        self.come_again_in(delay or 0)

    async def in_progress(self) -> None:
        self.come_again_in(self._consumer.ack_wait_s)

    def come_again_in(self, seconds: float) -> None:
        self.due = time.monotonic() + seconds
        self._consumer.changed.set()


class MemoryServer:
    """What the connections share, and what outlives each of them."""

    def __init__(self) -> None:
        self.streams: dict[str, _Stream] = defaultdict(_Stream)
        self.consumers: dict[Queue, _Consumer] = {}
        self.listeners: dict[MemoryBus, list[tuple[str, Listener]]] = defaultdict(list)
        self.losses = 0

    def lose_streams(self) -> None:
        """As when NATS has lost its folder, and its streams and consumers are made again."""
        self.losses += 1
        for stream in self.streams.values():
            vars(stream).update(vars(_Stream()))
        for consumer in self.consumers.values():
            consumer.reached = 0
            consumer.in_hand.clear()

    @contextlib.asynccontextmanager
    async def connect(self, settings: Settings, name: str) -> AsyncIterator["MemoryBus"]:
        with contextlib.closing(MemoryBus(self, settings.ack_wait_s)) as bus:
            yield bus


class MemoryBus(MessageBus):
    def __init__(self, server: MemoryServer, ack_wait_s: float) -> None:
        self._server, self.ack_wait_s = server, ack_wait_s
        self._is_open = True

    @property
    def is_connected(self) -> bool:
        return self._is_open

    @property
    def losses(self) -> int:
        return self._server.losses

    def close(self) -> None:
        self._is_open = False
        self._server.listeners.pop(self, None)

    async def publish(self, subject: str, body: bytes = b"") -> None:
        await self.request(subject, body)

    async def subscribe(self, subject: str, listener: Listener) -> None:
        self._server.listeners[self].append((subject, listener))

    async def request(self, subject: str, body: bytes) -> bytes | None:
        # As a call over a socket would, it lets other tasks run.
        await asyncio.sleep(0)
        answers = [
            listener(subject, body)
            for bus, listeners in self._server.listeners.items()
            for wanted, listener in listeners
            if bus is not self and _pattern(wanted).fullmatch(subject)
        ]
        return next((answer for answer in answers if answer is not None), None)

    async def store(self, subject: str, message: BaseModel, message_id: str) -> int:
        body = encoded(message)
        [name] = (name for name, of in subjects.STREAMS.items() if _pattern(of).fullmatch(subject))
        stream = self._server.streams[name]
        if message_id not in stream.places:
            if name == subjects.NOTICES and subject in stream.latest:
                del stream.messages[stream.latest[subject].place]
            place = stream.places[message_id] = stream.last_place = stream.last_place + 1
            kept = _Kept(place, subject, body, telemetry.carrier())
            stream.messages[place] = stream.latest[subject] = kept
            for consumer in self._server.consumers.values():
                if _pattern(consumer.queue.subject).fullmatch(subject):
                    consumer.changed.set()
        place = stream.places[message_id]
        await self.publish(subject, body)
        return place

    async def stored_reply(self, job_id: str) -> bytes | None:
        kept = self._server.streams[subjects.REPLIES].latest.get(subjects.reply(job_id))
        return kept.body if kept else None

    async def declare(self, queue: Queue) -> None:
        consumer = _Consumer(queue, self._server.streams[queue.stream], self.ack_wait_s)
        self._server.consumers.setdefault(queue, consumer)

    async def progress(self, queue: Queue) -> Progress:
        if (consumer := self._server.consumers.get(queue)) is None:
            return Progress()
        return Progress(len(consumer.waiting()), len(consumer.in_hand), consumer.reached)

    async def pull(self, queue: Queue, slots: int, deliver: Deliverer, stop: asyncio.Event) -> None:
        free = asyncio.Semaphore(slots)

        async def take(group: asyncio.TaskGroup) -> None:
            while await free.acquire():
                delivery = await self._server.consumers[queue].next()
                group.create_task(deliver(delivery)).add_done_callback(lambda _: free.release())

        async with asyncio.TaskGroup() as group:
            taking = group.create_task(take(group))
            await stop.wait()
            taking.cancel()
