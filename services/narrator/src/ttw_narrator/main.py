"""Wires the narrator to its queue, the API and its engine."""

import asyncio

from ttw_narrator.narration import NarrationWork
from ttwcore.contracts.jobs import NarrationJob
from ttwcore.engines.council import load_council
from ttwcore.mesh import subjects
from ttwcore.mesh.bus import Bus
from ttwcore.mesh.consume import answer_jobs
from ttwcore.mesh.internal import InternalApi
from ttwcore.mesh.messaging import Connect
from ttwcore.mesh.service import run_service
from ttwcore.mesh.settings import Settings

RUNS_AT_ONCE = 32


async def serve(settings: Settings, stop: asyncio.Event, connect: Connect = Bus.connect) -> None:
    council = load_council(settings.council_choice)
    async with connect(settings, "narrator") as bus:
        narration = NarrationWork(bus, InternalApi(settings), council, settings.local_url)
        await narration.start()
        await answer_jobs(
            bus, subjects.NARRATOR, NarrationJob, narration.answer, slots=RUNS_AT_ONCE, stop=stop
        )


def main() -> None:
    run_service("narrator", Settings, serve)
