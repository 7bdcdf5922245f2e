"""Tries an engine with one real decision."""

import asyncio
import json
import time
import uuid
from contextlib import aclosing, suppress
from typing import Any

import nats

from ttwcore.contracts.base import BadInput
from ttwcore.contracts.chat import Trace
from ttwcore.contracts.creature import CreatureView, MarketJob, MarketReply
from ttwcore.engines import mind
from ttwcore.engines._errors import fault_in
from ttwcore.engines.client import ChatClient, EngineError, Fault
from ttwcore.engines.council import Engine
from ttwcore.mesh import subjects
from ttwcore.mesh.bus import Bus
from ttwcore.mesh.messaging import BUS_ERRORS
from ttwcore.mesh.settings import Settings
from ttwlab.story import Story

LISTING_S = 10


def _first_view() -> CreatureView:
    return next(iter(Story.begin(1).open_turn().values()))


async def decide_here(
    name: str, engine: Engine, local_url: str, limit_s: float
) -> tuple[Trace, dict[str, Any]]:
    """With what the engine learned on the way."""
    async with aclosing(ChatClient(engine, local_url)) as client:
        trace = await mind.by_model(_first_view(), name, client, time.time() + limit_s)
    return trace, client.learned


async def models_on_offer(reason: str, engine: Engine, local_url: str) -> list[str]:
    """What the server lists, if the model's name may be at fault and this shell can ask."""
    if fault_in(reason) in (Fault.NO_MODEL, Fault.REJECTED):
        with suppress(EngineError, BadInput):
            async with aclosing(ChatClient(engine, local_url)) as client:
                return await client.models(LISTING_S)
    return []


async def decide_by_a_worker(name: str, nats_urls: str, limit_s: float) -> Trace | None:
    """Sends a job that belongs to no run. None if no worker answers it.

    A worker has the key and the proxy settings that the game really uses, and this shell may not.
    """
    views, deadline = (_first_view(),), time.time() + limit_s
    job = MarketJob(id=f"doctor:{uuid.uuid4().hex}", run="doctor", deadline=deadline, views=views)
    with suppress(*BUS_ERRORS):
        async with await nats.connect(nats_urls.split(","), max_reconnect_attempts=1) as client:
            bus = Bus(client, Settings.read())
            await bus.store(subjects.market(name).subject, job, job.id)
            while time.time() < deadline + 1:
                if reply := await bus.stored_reply(job.id):
                    return MarketReply.model_validate_json(reply).traces[0]
                await asyncio.sleep(0.1)
    return None


def as_profile(learned: dict[str, Any]) -> str:
    """What an engine has learned, as it would be written in a council file."""
    fields = (f"{field}: {json.dumps(value)}" for field, value in learned.items())
    return "{" + ", ".join(fields).replace('"', "") + "}"
