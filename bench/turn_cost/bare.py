"""The floor: four JetStream jobs with replies, then one Redis commit of 16 KB. No HTTP, no rules.

As a program, this is one of its four workers.
"""

import asyncio
import contextlib
import itertools
import os
import sys

import nats
import uvloop
from nats.js.api import RetentionPolicy
from redis.asyncio import Redis

WORKERS = 4
JOB, REPLY, RECORD = b"j" * 1500, b"r" * 400, b"c" * 16_000


class Bare:
    async def start(self, servers: dict[str, str]) -> None:
        self._client = await nats.connect(servers["nats"])
        self._js, self._redis = self._client.jetstream(), Redis.from_url(servers["redis"])
        self._waiting: dict[str, asyncio.Future[None]] = {}
        self._numbers = itertools.count()
        await self._js.add_stream(
            name="BARE", subjects=["bare.job.*"], retention=RetentionPolicy.WORK_QUEUE
        )
        await self._client.subscribe("bare.reply.*", cb=self._on_reply)

    async def turn(self, run: int) -> None:
        await asyncio.gather(*(self._ask(worker) for worker in range(WORKERS)))
        await self._redis.set(f"bare:{run}", RECORD)

    async def _ask(self, worker: int) -> None:
        subject = f"bare.reply.{next(self._numbers)}"
        reply = self._waiting[subject] = asyncio.get_running_loop().create_future()
        await self._js.publish(f"bare.job.{worker}", JOB, headers={"Answer-To": subject})
        await reply

    async def _on_reply(self, message) -> None:
        self._waiting.pop(message.subject).set_result(None)


async def work(number: str) -> None:
    client = await nats.connect(os.environ["TTW_NATS_URL"])
    jobs = await client.jetstream().pull_subscribe(f"bare.job.{number}", f"bare_{number}")
    while True:
        with contextlib.suppress(TimeoutError):
            for job in await jobs.fetch(1, timeout=5):
                await client.publish(job.headers["Answer-To"], REPLY)
                await job.ack()


if __name__ == "__main__":
    uvloop.run(work(sys.argv[1]))
