"""A player in virtual time, whose requests are dropped, delayed and repeated on the way."""

import asyncio
import contextlib
import uuid

import httpx

from bench.chaos.audit import Report
from bench.chaos.scripts import STUCK_S, Ask, Script
from bench.chaos.seeded.mesh import API, TOKEN, SeededMesh
from bench.chaos.seeded.weather import ABOUT, Blow

_ON_THE_WAY = (Blow.DROP, Blow.DROP_ANSWER, Blow.REPEAT)
RETRY_S = 0.3


class SeededPlayer:
    def __init__(self, mesh: SeededMesh, report: Report) -> None:
        self._mesh, self._report, self._weather = mesh, report, mesh.weather

    async def follow(self, script: Script) -> None:
        answer = None
        async with asyncio.TaskGroup() as self._echoes:
            with contextlib.suppress(StopIteration):
                while True:
                    if isinstance(asked := script.send(answer), Ask):
                        answer = await self._call(asked)
                    else:
                        await asyncio.sleep(asked)

    async def _call(self, ask: Ask) -> httpx.Response:
        ABOUT.set(ask.about)
        headers = {"Authorization": f"Bearer {TOKEN}", "Idempotency-Key": str(uuid.uuid4())}
        url = f"{API}/v1/runs{ask.path}"
        request = httpx.Request(ask.method, url, json=ask.body, headers=headers)
        weight = 0 if ask.method == "GET" else 2
        match self._weather.blow("player", f"{ask.method} {ask.path}", _ON_THE_WAY, weight):
            case Blow.DROP:
                # The player hangs up and asks again, while the first request may still be at work.
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._insist(request), self._weather.a_while_s() / 10)
            case Blow.DROP_ANSWER:
                self._compare(await self._insist(request), answer := await self._insist(request))
                return answer
            case Blow.REPEAT:
                answer, twin = await asyncio.gather(self._insist(request), self._insist(request))
                self._compare(answer, twin)
                if answer.is_success:
                    self._echoes.create_task(self._repeat_later(answer))
                return answer
        return await self._insist(request)

    async def _insist(self, request: httpx.Request) -> httpx.Response:
        """Until an answer is final."""
        async with asyncio.timeout(STUCK_S):
            while True:
                with contextlib.suppress(httpx.TransportError):
                    if (answer := await self._mesh.serve(request)).status_code not in (429, 503):
                        return answer
                self._report.retries += 1
                await asyncio.sleep(RETRY_S)

    async def _repeat_later(self, first: httpx.Response) -> None:
        await asyncio.sleep(self._weather.a_while_s())
        self._compare(first, await self._insist(first.request))

    def _compare(self, first: httpx.Response, again: httpx.Response) -> None:
        if (first.is_success or again.is_success) and first.content != again.content:
            both = " and ".join(f"{one.status_code} {one.text[:120]}" for one in (first, again))
            self._report.broken.append(f"one key had two answers at {first.url.path}: {both}")
