"""Puts situations to an engine by the same path that a worker takes."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import aclosing, suppress

from tenacity import AsyncRetrying, retry_if_exception, stop_after_delay, wait_fixed

from ttwcore.contracts.chat import Trace
from ttwcore.contracts.creature import CreatureView
from ttwcore.engines import mind
from ttwcore.engines.client import ChatClient, EngineError, Fault
from ttwcore.engines.council import Council


async def ask(
    council: Council,
    name: str,
    local_url: str,
    views: Sequence[CreatureView],
    *,
    schema: bool = True,
    answered: Callable[[], None] = lambda: None,
) -> list[Trace]:
    engine = council.engine(name)
    if engine.is_instinct:
        return [mind.by_instinct(view, name) for view in views]
    # The local server answers one call at a time, and a wait in its queue is not latency.
    seats = asyncio.Semaphore(1 if engine.address(local_url) == local_url else engine.concurrency)

    async def decide(view: CreatureView) -> Trace:
        async with seats:
            deadline = time.time() + council.turn_deadline_s
            trace = await mind.by_model(view, name, client, deadline, schema=schema)
        answered()
        return trace

    async with aclosing(ChatClient(engine, local_url)) as client:
        if engine.sleeps_after_s:
            await _wake(client, engine.wake_timeout_s)
        return await asyncio.gather(*map(decide, views))


async def _wake(client: ChatClient, timeout_s: float) -> None:
    """A cold start is not the model's fault. If it never ends, the traces say so."""
    retrying = AsyncRetrying(
        retry=retry_if_exception(lambda error: getattr(error, "fault", None) is Fault.WAKING),
        wait=wait_fixed(1),
        stop=stop_after_delay(timeout_s),
        reraise=True,
    )
    with suppress(EngineError):
        await retrying(client.models, timeout_s)
