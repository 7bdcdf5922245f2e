"""Starts the orchestrator."""

import asyncio
import math

from ttw_orchestrator.api.app import build_app
from ttw_orchestrator.settings import OrchestratorSettings
from ttw_orchestrator.storage import store
from ttw_orchestrator.wiring import Orchestrator
from ttwcore.contracts.narration import Narrated
from ttwcore.engines.council import load_council
from ttwcore.mesh import subjects
from ttwcore.mesh.bus import Bus
from ttwcore.mesh.consume import consume
from ttwcore.mesh.http import require_token_off_loopback, serve_http
from ttwcore.mesh.service import run_service

PORT = 8700


async def serve(settings: OrchestratorSettings, stop: asyncio.Event) -> None:
    require_token_off_loopback(settings)
    council = load_council(settings.council_choice)
    async with (
        Bus.connect(settings, "orchestrator") as bus,
        store.connect(settings.redis_url.get_secret_value()) as redis,
    ):
        orchestrator = Orchestrator(settings, council, bus, redis)
        await orchestrator.start()
        app, grace_s = build_app(orchestrator, stop), math.ceil(council.turn_deadline_s) + 2
        keep = orchestrator.logs.keep_narration
        await asyncio.gather(
            serve_http(app, settings.host, settings.port or PORT, stop, grace_s=grace_s),
            consume(bus, subjects.NARRATIONS, Narrated, keep, slots=16, stop=stop),
            orchestrator.sweeper.run(stop),
        )
        await orchestrator.turns.drain()


def main() -> None:
    run_service("orchestrator", OrchestratorSettings, serve)
