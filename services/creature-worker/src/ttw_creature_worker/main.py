"""Wires one worker to its engine and its queues."""

import asyncio

from ttw_creature_worker.market import MarketWork
from ttw_creature_worker.pulse import Pulse
from ttw_creature_worker.watch import WatchedModel
from ttwcore.contracts.creature import MarketJob
from ttwcore.engines.client import ChatClient
from ttwcore.engines.council import load_council
from ttwcore.mesh import subjects
from ttwcore.mesh.bus import Bus
from ttwcore.mesh.consume import answer_jobs
from ttwcore.mesh.service import run_service
from ttwcore.mesh.settings import Settings


async def serve(settings: Settings, stop: asyncio.Event) -> None:
    name = settings.engine
    engine = load_council(settings.council_choice).engine(name)
    model = None
    if not engine.is_instinct:
        model = WatchedModel(ChatClient(engine, settings.local_url), engine)
    market = MarketWork(name, model)
    async with (
        Bus.connect(settings, f"creature-worker:{name}") as bus,
        Pulse(bus, name, engine, model, market).beating(),
    ):
        await answer_jobs(
            bus,
            subjects.market(name),
            MarketJob,
            market.answer,
            slots=engine.concurrency,
            stop=stop,
            costly=model is not None,
        )


def main() -> None:
    run_service("creature-worker", Settings, serve)
