"""Tries an engine with one real decision, and says how to mend what goes wrong."""

import asyncio
import json
import time
import uuid
from contextlib import aclosing, suppress
from typing import Any

import nats

from ttwcore import proxies
from ttwcore.contracts.base import BadInput, plain_line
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

LISTING_S = 10
_PASSING = "look at the server's log or its provider's status page, and try again"
_MENDS = {
    Fault.TIMEOUT: "raise `turn_deadline_s` (with --url, --deadline), or seat a faster model",
    Fault.NO_CREDIT: "add credit to the account, or use the key of another",
    Fault.BUSY: "wait, or lower the engine's `concurrency`, or raise the account's rate limit",
    Fault.UNAVAILABLE: "wait until it has loaded; if it scales to zero, give it `sleeps_after_s`",
    Fault.TOO_LONG: "then set the profile's `context` (with --url, --context) to match",
    Fault.REJECTED: "check `model`, and pin what the server asks for in the engine's `profile`",
}


def _first_view() -> CreatureView:
    # Imported here, since `ttw up` needs only the mends and not the rules.
    from ttwlab.story import Story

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


def mend_for(reason: str, engine: Engine, listed: list[str] | None = None) -> str:
    """What the operator can do about a fallback with this reason."""
    fault = fault_in(reason)
    # Ollama lists a name with its tag.
    if listed and not {engine.model, f"{engine.model}:latest"} & set(listed):
        served = plain_line(", ".join(listed), 200)
        return f"set `model` (with --url, --model) to what it serves: {served}"
    if fault is Fault.UNAUTHORISED:
        variable = engine.api_key_env or "a variable, named by `api_key_env` or --api-key-env"
        return f"put the right key in {variable}"
    if fault in (Fault.UNREACHABLE, Fault.NO_MODEL, Fault.GARBLED):
        return _about_the_address(engine, fault)
    if fault:
        return _MENDS.get(fault, _PASSING)
    if "token cap" in reason:
        return "set `reasoning_effort: none` or a larger `context` in the engine's profile"
    return "seat a model that can follow a JSON schema; `ttw eval` scores one"


def _about_the_address(engine: Engine, fault: Fault) -> str:
    address = engine.url_env or ("`url`" if engine.url else "TTW_LOCAL_URL")
    subject = "serves `model`" if fault is Fault.NO_MODEL else "runs"
    mend = f"check that the server {subject}, and that {address} is its address, ending in /v1"
    is_local = engine.local or (engine.url and proxies.is_loopback(engine.url))
    if fault is Fault.UNREACHABLE and proxies.is_set() and not is_local:
        return f"{mend}; a proxy is set, so check that too, or name the host in NO_PROXY"
    return mend


def as_profile(learned: dict[str, Any]) -> str:
    """What an engine has learned, as it would be written in a council file."""
    fields = (f"{field}: {json.dumps(value)}" for field, value in learned.items())
    return "{" + ", ".join(fields).replace('"', "") + "}"
