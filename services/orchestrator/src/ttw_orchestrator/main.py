"""Starts the orchestrator."""

import asyncio
import math

from ttw_orchestrator.api.app import build_app
from ttw_orchestrator.settings import OrchestratorSettings
from ttw_orchestrator.storage.redis_store import RedisStore
from ttw_orchestrator.wiring import Orchestrator
from ttwcore.engines.council import load_council
from ttwcore.mesh.bus import Bus
from ttwcore.mesh.http import require_token_off_loopback, serve_http
from ttwcore.mesh.service import run_service

PORT = 8700


async def serve(settings: OrchestratorSettings, stop: asyncio.Event) -> None:
    require_token_off_loopback(settings)
    council = load_council(settings.council_choice)
    async with (
        Bus.connect(settings, "orchestrator") as bus,
        RedisStore.connect(settings.redis_url.get_secret_value(), settings.redis_replicas) as store,
    ):
        orchestrator = Orchestrator(settings, council, bus, store)
        await orchestrator.start()
        app, grace_s = build_app(orchestrator, stop), math.ceil(council.turn_deadline_s) + 2
        serving = serve_http(app, settings.host, settings.port or PORT, stop, grace_s=grace_s)
        await orchestrator.run(serving, stop)


def main() -> None:
    run_service("orchestrator", OrchestratorSettings, serve)
