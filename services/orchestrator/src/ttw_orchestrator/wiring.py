"""The one place that wires the orchestrator together."""

from redis.asyncio import Redis

from ttw_orchestrator.jobs.admission import Admission
from ttw_orchestrator.jobs.board_turns import BoardTurns
from ttw_orchestrator.jobs.dispatcher import Dispatcher
from ttw_orchestrator.jobs.foreman import Foreman
from ttw_orchestrator.jobs.haulage import Haulage
from ttw_orchestrator.jobs.sweeper import Sweeper
from ttw_orchestrator.jobs.workers import WorkerRegistry
from ttw_orchestrator.runs.quota import Quota
from ttw_orchestrator.runs.turns import Turns
from ttw_orchestrator.settings import OrchestratorSettings
from ttw_orchestrator.storage.archive import Archive
from ttw_orchestrator.storage.logs import Logs
from ttw_orchestrator.storage.notifier import Notifier
from ttw_orchestrator.storage.store import Store
from ttw_orchestrator.storage.writer import RunWriter
from ttwcore.engines.council import Council
from ttwcore.mesh import subjects
from ttwcore.mesh.bus import Bus


class Orchestrator:
    def __init__(
        self, settings: OrchestratorSettings, council: Council, bus: Bus, redis: Redis
    ) -> None:
        self.settings, self.council, self.bus = settings, council, bus
        self.store = Store(redis)
        narrated = not council.engine(council.narrator_engine).is_instinct
        self.notifier = Notifier(bus, narrated=narrated)
        self.dispatcher = Dispatcher(bus)
        self.registry = WorkerRegistry(bus)
        self.quota = Quota(settings)
        self.writer = RunWriter(self.store, self.notifier)
        self.logs = Logs(self.store, self.notifier, narrated=narrated)
        self.archive = Archive(self.store, self.notifier)
        admission = Admission(bus, council, self.registry, settings.max_open_turns)
        self.turns = Turns(bus, council, self.store, self.writer, self.dispatcher, admission)
        haulage = Haulage(council, self.store, self.dispatcher)
        self.foreman = Foreman(haulage, council, self.store, self.writer, admission)
        self.board_turns = BoardTurns(haulage, council, self.store, self.writer)
        self.writer.followers += [self.foreman.follow, self.board_turns.follow]
        self.writer.preparers.append(self.board_turns.prepare)
        adopters = [self.turns.adopt, self.foreman.adopt]
        self.sweeper = Sweeper(
            self.store, self.notifier, self.archive, adopters, settings.run_ttl_days
        )

    async def start(self) -> None:
        # Declared here too, so that a queue can be measured, and scaled on, with no worker yet.
        for engine in self.council.engine_names:
            await self.bus.declare(subjects.market(engine))
            await self.bus.declare(subjects.work(engine))
        await self.bus.declare(subjects.CURATION)
        for part in (self.notifier, self.dispatcher, self.registry, self.turns):
            await part.start()
