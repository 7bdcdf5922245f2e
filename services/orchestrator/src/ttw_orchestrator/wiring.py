"""The one place that wires the orchestrator together, on any store and any bus."""

import asyncio
from collections.abc import Awaitable

from ttw_orchestrator.jobs import owed
from ttw_orchestrator.jobs.admission import Admission
from ttw_orchestrator.jobs.ahead import ThinkAhead
from ttw_orchestrator.jobs.dispatcher import Dispatcher
from ttw_orchestrator.jobs.handlers.board import BoardHandler
from ttw_orchestrator.jobs.handlers.market import MarketHandler
from ttw_orchestrator.jobs.handlers.narration import NarrationHandler
from ttw_orchestrator.jobs.handlers.patron import PatronHandler
from ttw_orchestrator.jobs.handlers.talk import TalkHandler
from ttw_orchestrator.jobs.ownership import TurnOwnership
from ttw_orchestrator.jobs.pipeline import JobPipeline
from ttw_orchestrator.jobs.shares import QueueShares
from ttw_orchestrator.jobs.sweeper import Sweeper
from ttw_orchestrator.jobs.workers import WorkerRegistry
from ttw_orchestrator.runs.access import RunAccess
from ttw_orchestrator.runs.autopilot import Autopilot
from ttw_orchestrator.runs.board import BoardPlay
from ttw_orchestrator.runs.catalogue import ScenarioCatalogue
from ttw_orchestrator.runs.feeds import Feeds
from ttw_orchestrator.runs.hearing import Hearing
from ttw_orchestrator.runs.internal import ServiceRequests
from ttw_orchestrator.runs.lifecycle import RunLifecycle
from ttw_orchestrator.runs.moves import MoveQueue
from ttw_orchestrator.runs.quota import Quota
from ttw_orchestrator.runs.readiness import Readiness
from ttw_orchestrator.runs.reports import StatusReports
from ttw_orchestrator.runs.talking import Talking
from ttw_orchestrator.runs.turns import Turns
from ttw_orchestrator.settings import OrchestratorSettings
from ttw_orchestrator.storage.archive import Archive
from ttw_orchestrator.storage.logs import Logs
from ttw_orchestrator.storage.notifier import Notifier
from ttw_orchestrator.storage.repository import RunRepository
from ttw_orchestrator.storage.room import Room
from ttw_orchestrator.storage.store import Store
from ttw_orchestrator.storage.writer import RunWriter
from ttwcore.contracts.narration import Narrated
from ttwcore.engines.council import Council
from ttwcore.mesh import subjects
from ttwcore.mesh.consume import consume
from ttwcore.mesh.messaging import MessageBus
from ttwcore.scenarios import load_scenario


class Orchestrator:
    """Its public attributes are the use cases, which are all that a route may call."""

    def __init__(
        self, settings: OrchestratorSettings, council: Council, bus: MessageBus, store: Store
    ) -> None:
        self._council, self._bus = council, bus
        model_narrates = owed.has_model_narrator(council)

        runs = RunRepository(store, model_narrates=model_narrates)
        logs = Logs(store, runs, model_narrates=model_narrates)
        notifier = Notifier(bus, model_narrates=model_narrates)
        archive = Archive(store, runs, notifier, council.turn_deadline_s, settings.max_forks)
        room = Room(settings.max_run_mb, settings.max_commands_per_turn)
        writer = RunWriter(runs, notifier, room)

        dispatcher, workers = Dispatcher(bus), WorkerRegistry(bus)
        ownership = TurnOwnership(bus, runs)
        admission = Admission(bus, council, workers, settings.max_open_turns)
        pipeline = JobPipeline(
            council,
            runs,
            writer,
            dispatcher,
            handlers={
                owed.MarketTask: MarketHandler(council),
                owed.WorkTask: BoardHandler(runs),
                owed.CurationTask: BoardHandler(runs),
                owed.NarrationTask: NarrationHandler(logs),
                owed.TalkTask: TalkHandler(council),
                owed.PatronTask: PatronHandler(council),
            },
            shares=QueueShares(council, workers),
            ahead=ThinkAhead(council, bus),
        )
        self._sweeper = Sweeper(runs, archive, notifier, pipeline, ownership, settings.run_ttl_days)
        self._sweeps = settings.sweep
        self._pipeline, self._writer = pipeline, writer
        self._subscribers = (notifier, dispatcher, workers, ownership)

        self.access = RunAccess(settings, runs)
        self.scenarios = ScenarioCatalogue(load_scenario(settings.scenario), runs)
        hearing, quota = Hearing(by_encoder=council.hears_by_encoder), Quota(settings)
        self.lifecycle = RunLifecycle(
            council, runs, archive, pipeline, workers, self.access, quota, self.scenarios, hearing
        )
        self.moves = MoveQueue(pipeline)
        self.talking = Talking(council, runs, pipeline, admission, hearing)
        self.autopilot = Autopilot(council, runs, logs, pipeline, admission, self.talking)
        self.turns = Turns(council, runs, writer, pipeline, admission, ownership)
        self.board = BoardPlay(council, runs, pipeline, admission, self.turns)
        self.feeds = Feeds(settings, runs, logs, notifier, pipeline)
        self.internal = ServiceRequests(council, runs, logs)
        readiness = Readiness(council, bus, store, workers, settings.watched_dir)
        self.reports = StatusReports(council, bus, readiness, workers, hearing)

    async def start(self) -> None:
        # Declared here too, so that a queue can be measured, and scaled on, with no worker yet.
        for engine in self._council.engine_names:
            await self._bus.declare(subjects.market(engine))
            await self._bus.declare(subjects.work(engine))
            await self._bus.declare(subjects.talk(engine))
            await self._bus.declare(subjects.patron(engine))
        await self._bus.declare(subjects.CURATION)
        await self._bus.declare(subjects.NARRATOR)
        for subscriber in self._subscribers:
            await subscriber.start()

    async def run(self, serving: Awaitable[object], stop: asyncio.Event) -> None:
        """Sweeps for as long as the API is being served, and then finishes the open turns."""
        keep = self._writer.add_unrequested_narration
        try:
            await asyncio.gather(
                serving,
                self._sweeper.run(stop) if self._sweeps else stop.wait(),
                consume(self._bus, subjects.NARRATIONS, Narrated, keep, slots=1, stop=stop),
            )
            await self._pipeline.drain()
        finally:
            self._pipeline.cancel()
