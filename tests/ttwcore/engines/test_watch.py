"""What a worker makes of a server that is cold, busy, locked or lost in thought."""

import asyncio
import time

import pytest

from testbed.fake_engine import completion, obeying
from ttwcore.engines import mind
from ttwcore.engines.client import ChatClient
from ttwcore.engines.council import Engine
from ttwcore.engines.watch import WatchedModel
from ttwlab.story import Story

VIEW = Story.begin(1).open_turn()["oona"]


@pytest.fixture
async def watched(fake):
    made = []

    def make(**fields):
        engine = Engine(model="m", url=fake.url, **{"sleeps_after_s": 300, **fields})
        made.append((client := ChatClient(engine, ""), WatchedModel(client, engine)))
        return made[-1][1]

    yield make
    for client, model in made:
        model.close()
        await client.aclose()


async def decide(model):
    return await mind.by_model(VIEW, "engine", model, time.time() + 60)


async def until(test):
    async with asyncio.timeout(60):
        while not test():
            await asyncio.sleep(0.01)


async def test_503_for_a_while_is_waking_and_then_ready(fake, watched):
    model, fake.status = watched(), 503
    assert model.state == "asleep"
    model.wake()
    await until(lambda: fake.probes >= 3)
    assert model.state == "waking"
    fake.status = 200
    await until(lambda: model.state == "ready")
    assert (await decide(model)).outcome == "valid"


async def test_an_engine_that_never_wakes_is_down_and_is_left_alone(fake, watched):
    model, fake.status = watched(wake_timeout_s=0.3), 503
    model.wake()
    await until(lambda: model.state == "down")
    assert model.reason == "the engine did not wake within 0.3 s"
    await asyncio.sleep(0.1)
    probes = fake.probes
    await asyncio.sleep(0.5)
    assert fake.probes == probes


async def test_an_idle_engine_falls_asleep_without_being_asked(fake, watched):
    model = watched(sleeps_after_s=0.2)
    await decide(model)
    await until(lambda: model.state == "asleep")
    assert (fake.probes, len(fake.requests)) == (0, 1)


async def test_a_passing_429_is_tried_again(fake, watched):
    fake.behave = lambda body: (429, {}) if len(fake.requests) < 3 else completion(obeying(body))
    assert (await decide(watched())).outcome == "valid"
    assert len(fake.requests) == 3


async def test_a_lasting_429_is_tried_a_few_times_and_is_not_an_outage(fake, watched):
    model = watched()
    await decide(model)
    fake.reset()
    fake.status = 429
    trace = await decide(model)
    assert (trace.outcome, trace.reason) == ("fallback", "the engine is overloaded (HTTP 429)")
    assert (len(fake.requests), model.state) == (mind.ATTEMPTS, "ready")


async def test_401_is_down_at_once_and_is_not_tried_again(fake, watched):
    model, fake.behave = watched(), lambda _: (401, {"error": "Unauthorized"})
    trace = await decide(model)
    assert (
        trace.reason
        == model.reason
        == "the engine refused the API key (HTTP 401); cause: Unauthorized"
    )
    assert (trace.outcome, model.state, len(fake.requests)) == ("fallback", "down", 1)


async def test_null_content_falls_back_and_the_reasoning_is_not_taken_for_a_reply(fake, watched):
    model = watched(profile="gpt-oss")
    fake.behave = lambda body: completion(None, "length", reasoning=obeying(body))
    trace = await decide(model)
    assert (trace.outcome, trace.raw, model.state) == ("fallback", "", "ready")
    body = fake.requests[0]
    assert body["reasoning_effort"] == "low"
    assert body["max_tokens"] == 120 + 1024


async def test_503_is_not_waking_for_an_engine_that_does_not_sleep(fake, watched):
    model, fake.status = watched(sleeps_after_s=None), 503
    model.wake()
    await until(lambda: model.state == "down")
    assert model.reason.startswith("the engine is not available (HTTP 503)") and fake.probes == 1


async def test_a_key_that_may_not_list_the_models_can_still_be_good(fake, watched):
    model, fake.status = watched(), 401
    fake.answer = lambda path, headers, body: completion("Hello")
    model.wake()
    await until(lambda: model.state == "ready")
