"""A standing request to a pull consumer, for as many messages as there are free slots.

nats-py's `fetch` either asks once for each message, or holds messages back to fill its batch.
"""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

import orjson
from nats.aio.msg import Msg
from nats.js import api

from ttwcore.mesh.messaging import BUS_ERRORS
from ttwcore.mesh.subjects import Queue

if TYPE_CHECKING:
    from ttwcore.mesh.bus import Bus

log = logging.getLogger(__name__)

# A request dies silently with a NATS restart, so this bounds the pause that follows one.
EXPIRES_S = 2
EXPIRED = "408"


class Pull:
    def __init__(
        self,
        bus: "Bus",
        queue: Queue,
        slots: int,
        deliver: Callable[[Msg], Coroutine[Any, Any, None]],
    ) -> None:
        self._client, self._queue, self._slots, self._deliver = bus.client, queue, slots, deliver
        self._working: set[asyncio.Task[None]] = set()
        self._asked_for = 0
        self._spent = asyncio.Event()

    async def run(self, stop: asyncio.Event) -> None:
        """Until `stop`, and then until every message that has arrived is dealt with."""
        inbox = self._client.new_inbox()
        subscription = await self._client.subscribe(inbox, cb=self._on_message)
        asking, stopping = asyncio.create_task(self._ask(inbox)), asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([asking, stopping], return_when=asyncio.FIRST_COMPLETED)
            if asking.done():
                asking.result()
        finally:
            asking.cancel()
            stopping.cancel()
        with contextlib.suppress(*BUS_ERRORS):
            await asyncio.wait_for(subscription.drain(), EXPIRES_S)  # type: ignore[no-untyped-call]
        await asyncio.gather(*self._working)

    async def _ask(self, inbox: str) -> None:
        subject = (
            f"{api.DEFAULT_PREFIX}.CONSUMER.MSG.NEXT.{self._queue.stream}.{self._queue.durable}"
        )
        while True:
            while len(self._working) >= self._slots:
                await asyncio.wait(self._working, return_when=asyncio.FIRST_COMPLETED)
            # Requests that were held back would all be served at once, past the slots.
            while not self._client.is_connected:
                await asyncio.sleep(0.1)
            self._asked_for = self._slots - len(self._working)
            self._spent.clear()
            request = orjson.dumps({"batch": self._asked_for, "expires": EXPIRES_S * 10**9})
            try:
                await self._client.publish(subject, request, reply=inbox)
                async with asyncio.timeout(EXPIRES_S + 0.5):
                    await self._spent.wait()
            except TimeoutError:
                pass
            except BUS_ERRORS as error:
                log.warning("%s: could not pull: %r", self._queue.durable, error)
                await asyncio.sleep(1)

    async def _on_message(self, message: Msg) -> None:
        if message.reply:
            task = asyncio.create_task(self._deliver(message))
            self._working.add(task)
            task.add_done_callback(self._working.discard)
            self._asked_for -= 1
        elif (message.headers or {}).get(api.Header.STATUS) == EXPIRED:
            self._asked_for = 0
        # Any other status, such as "no leader yet", is waited out.
        if self._asked_for <= 0:
            self._spent.set()
