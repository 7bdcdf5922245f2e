"""Wires the curator to its queue, the API and its engine."""

import asyncio

from ttw_curator.curation import CurationWork
from ttw_curator.encoding import EncoderSupply
from ttwcore.contracts.board_jobs import BoardJob
from ttwcore.engines.client import ChatClient
from ttwcore.engines.council import load_council
from ttwcore.mesh import subjects
from ttwcore.mesh.bus import Bus
from ttwcore.mesh.consume import answer_jobs
from ttwcore.mesh.internal import InternalApi
from ttwcore.mesh.messaging import Connect
from ttwcore.mesh.service import run_service
from ttwcore.mesh.settings import Settings

JOBS_AT_ONCE = 4


async def serve(settings: Settings, stop: asyncio.Event, connect: Connect = Bus.connect) -> None:
    council = load_council(settings.council_choice)
    name = council.curator_engine
    engine = council.engine(name)
    model = None if engine.is_instinct else ChatClient(engine, settings.local_url)
    encoders = EncoderSupply() if council.hears_by_encoder else None
    curation = CurationWork(InternalApi(settings), name, model, encoders)
    async with connect(settings, "curator") as bus:
        await answer_jobs(
            bus, subjects.CURATION, BoardJob, curation.answer, slots=JOBS_AT_ONCE, stop=stop
        )


def main() -> None:
    run_service("curator", Settings, serve, gives_way=True)
