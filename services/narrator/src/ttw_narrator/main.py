"""Wires the narrator to the notices, the API and the engines."""

import asyncio

from ttw_narrator.desk import Desk
from ttwcore.contracts.jobs import Notice
from ttwcore.engines.council import load_council
from ttwcore.mesh import subjects
from ttwcore.mesh.bus import Bus
from ttwcore.mesh.consume import consume
from ttwcore.mesh.internal import InternalApi
from ttwcore.mesh.service import run_service
from ttwcore.mesh.settings import Settings

RUNS_AT_ONCE = 32


async def serve(settings: Settings, stop: asyncio.Event) -> None:
    council = load_council(settings.council_choice)
    async with Bus.connect(settings, "narrator") as bus:
        desk = Desk(bus, InternalApi(settings), council, settings.local_url)
        queue = subjects.notices("narrator")
        await consume(bus, queue, Notice, desk.catch_up, slots=RUNS_AT_ONCE, stop=stop)


def main() -> None:
    run_service("narrator", Settings, serve)
