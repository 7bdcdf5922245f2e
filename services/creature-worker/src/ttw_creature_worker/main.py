"""Wires one worker to its engine and its queues."""

import asyncio
import sys
from functools import partial

from ttw_creature_worker.board import BoardWork
from ttw_creature_worker.foresight import Forethought
from ttw_creature_worker.heartbeat import Heartbeat
from ttw_creature_worker.market import MarketWork
from ttw_creature_worker.patron import PatronWork
from ttw_creature_worker.talk import TalkWork
from ttwcore.contracts.autopilot import PatronJob
from ttwcore.contracts.board_jobs import BoardJob
from ttwcore.contracts.creature import MarketJob
from ttwcore.contracts.talk_jobs import TalkJob
from ttwcore.engines.client import ChatClient
from ttwcore.engines.council import load_council
from ttwcore.engines.watch import WatchedModel
from ttwcore.mesh import subjects
from ttwcore.mesh.bus import Bus
from ttwcore.mesh.consume import answer_jobs, consume
from ttwcore.mesh.internal import InternalApi
from ttwcore.mesh.messaging import Connect
from ttwcore.mesh.service import run_service
from ttwcore.mesh.settings import Settings


async def serve(settings: Settings, stop: asyncio.Event, connect: Connect = Bus.connect) -> None:
    name = settings.engine
    council = load_council(settings.council_choice)
    engine, model, foresight = council.engine(name), None, None
    if not engine.is_instinct:
        model = WatchedModel(ChatClient(engine, settings.local_url), engine)
    async with connect(settings, f"creature-worker:{name}") as bus:
        hints = []
        if model and council.thinks_ahead(name):
            foresight = Forethought(bus, engine, model, council.turn_deadline_s)
            queue = subjects.ahead(name)
            hints.append(consume(bus, queue, MarketJob, foresight.think, slots=1, stop=stop))
        market = MarketWork(name, model, foresight)
        board = BoardWork(InternalApi(settings), name, model)
        answer = partial(answer_jobs, slots=engine.concurrency, stop=stop, costly=model is not None)
        async with Heartbeat(bus, name, engine, model, market.timer, board.timer).beating():
            await asyncio.gather(
                answer(bus, subjects.market(name), MarketJob, market.answer),
                answer(bus, subjects.work(name), BoardJob, board.answer),
                answer(bus, subjects.talk(name), TalkJob, TalkWork(name, model).answer),
                answer(bus, subjects.patron(name), PatronJob, PatronWork(name, model).answer),
                *hints,
            )


def main() -> None:
    # Board work runs in threads, and by default the loop would wait 5 ms for one at every wake.
    sys.setswitchinterval(0.0002)
    run_service("creature-worker", Settings, serve)
