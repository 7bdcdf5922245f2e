"""Engines on fake servers in this process."""

import asyncio
import time

import pytest

from testbed.dialects import KEY, answer_to
from testbed.fake_engine import FakeEngine, completion
from ttwcore.engines import mind
from ttwcore.engines.client import ChatClient
from ttwcore.engines.council import Engine
from ttwlab.story import Story

VIEWS = list(Story.begin(1).open_turn().values())


class AskingClient(ChatClient):
    """A client that asks as a worker does."""

    async def decide(self, limit_s=60, **more):
        return await mind.by_model(VIEWS[0], "engine", self, time.time() + limit_s, **more)

    async def turn(self):
        deadline = time.time() + 60
        return await asyncio.gather(*(mind.by_model(v, "engine", self, deadline) for v in VIEWS))


@pytest.fixture
def fake():
    with FakeEngine() as engine:
        engine.behave = lambda body: completion(answer_to(body))
        yield engine


@pytest.fixture
async def connect(monkeypatch):
    """`connect(server, **fields of its profile)` gives a client for it."""
    monkeypatch.setenv("WOOD_KEY", KEY)
    made = []

    def make(server, **profile):
        engine = Engine(model="m", url=server.url, api_key_env="WOOD_KEY", profile=profile)
        made.append(AskingClient(engine, ""))
        return made[-1]

    yield make
    for client in made:
        await client.aclose()


@pytest.fixture
def no_backoff(monkeypatch):
    monkeypatch.setattr(mind, "LONGEST_PAUSE_S", 0)
