"""A process's store and bus, on which every call is a step that can be struck."""

import asyncio
import inspect
import uuid
from functools import partial
from typing import Any

import nats.errors
import redis.exceptions

from bench.chaos.seeded.process import ANYWHERE, CALL, SimulatedProcess, Step
from bench.chaos.seeded.weather import ABOUT, Blow
from ttwcore.mesh.messaging import Deliverer, Delivery, Listener, MessageBus
from ttwcore.mesh.subjects import Queue

POLL = 0.1
_STORE_FAILS, _BUS_FAILS = redis.exceptions.ConnectionError, nats.errors.TimeoutError
_WRITE = (*CALL, Blow.LATE)
_IN_PASSING = (Blow.DROP, Blow.DELAY, Blow.REPEAT)
_ABOUT_QUEUE = {
    "market": "turns",
    "ahead": "think-ahead",
    "talk": "talk",
    "work": "board work",
    "curation": "board work",
    "narrator": "narration",
}


class Wire:
    """Stands for `target`. Each of its async methods becomes a step."""

    def __init__(self, process: SimulatedProcess, target: Any) -> None:
        self._process, self._target = process, target

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._target, name)
        if not inspect.iscoroutinefunction(found):
            return found
        step = self._step(name)
        return lambda *args, **more: self._process.take(step, partial(found, *args, **more))

    def _step(self, name: str) -> Step:
        return Step(name, "bus", _BUS_FAILS, weight=1 if name == "ack" else POLL)


class StoreWire(Wire):
    def _step(self, name: str) -> Step:
        busy = 1 if ABOUT.get() not in ("upkeep", "reads") else POLL
        if name == "write":
            return Step("store write", "store", _STORE_FAILS, _WRITE, 2 * busy)
        return Step(f"store {name}", "store", _STORE_FAILS, weight=busy / 4)


class BusWire(Wire):
    _target: MessageBus
    outage = MessageBus.outage

    @property
    def is_connected(self) -> bool:
        return not self._process.weather.is_down("bus")

    def _step(self, name: str) -> Step:
        if name == "declare":
            # The real one tries until it succeeds.
            return Step(name, "", None, ANYWHERE, POLL / 4)
        is_unsure = name in ("publish", "request", "is_held")
        return Step(name, "bus", None if is_unsure else _BUS_FAILS, weight=POLL)

    async def store(self, subject: str, message: Any, message_id: str, **more: Any) -> int:
        send = partial(self._target.store, subject, message, **more)
        if subject.startswith("ttw.job.ahead."):
            ABOUT.set("think-ahead")
        if self._process.weather.blow(self._process.name, "echo", [Blow.REPEAT], 0.2):
            # Under another id, so that the stream takes it.
            self._process.later(partial(send, uuid.uuid4().hex))
        step = Step(f"send {subject}", "bus", _BUS_FAILS, _WRITE)
        return await self._process.take(step, partial(send, message_id))

    async def subscribe(self, subject: str, listener: Listener) -> None:
        process, weather = self._process, self._process.weather

        def hear_now(*message: Any) -> bytes | None:
            return None if process.died.is_set() else process.inside(listener, *message)

        def hear(heard: str, body: bytes) -> bytes | None:
            if process.died.is_set() or weather.is_down("bus"):
                return None
            blow = weather.blow(process.name, f"hear {heard}", _IN_PASSING, POLL / 2)
            after_s = weather.a_while_s() if blow else process.paused_s
            if after_s and blow is not Blow.DROP:
                asyncio.get_running_loop().call_later(after_s, hear_now, heard, body)
            return hear_now(heard, body) if blow is Blow.REPEAT or not after_s else None

        await self._target.subscribe(subject, hear)

    async def pull(
        self, queue: Queue, slots: int, deliver: Deliverer, stop: asyncio.Event, **more: Any
    ) -> None:
        step = Step(f"take from {queue.durable}", "bus", None, (*ANYWHERE, Blow.DROP))

        async def arrives() -> bool:
            return True

        async def hand_over(delivery: Delivery) -> None:
            ABOUT.set(_ABOUT_QUEUE.get(queue.durable.partition("_")[0], "upkeep"))
            if await self._process.take(step, arrives):
                await deliver(Wire(self._process, delivery))

        await self._target.pull(queue, slots, hand_over, stop, **more)
