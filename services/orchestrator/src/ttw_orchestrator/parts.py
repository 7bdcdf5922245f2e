"""The orchestrator's parts, wired together."""

from redis.asyncio import Redis

from ttw_orchestrator.admission import Admission
from ttw_orchestrator.archive import Archive
from ttw_orchestrator.board_turns import BoardTurns
from ttw_orchestrator.dispatch import Dispatch
from ttw_orchestrator.foreman import Foreman
from ttw_orchestrator.haulage import Haulage
from ttw_orchestrator.herald import Herald
from ttw_orchestrator.ledger import Ledger
from ttw_orchestrator.logs import Logs
from ttw_orchestrator.quota import Quota
from ttw_orchestrator.roster import Roster
from ttw_orchestrator.settings import OrchestratorSettings
from ttw_orchestrator.store import Store
from ttw_orchestrator.sweeper import Sweeper
from ttw_orchestrator.turns import Turns
from ttwcore.engines.council import Council
from ttwcore.mesh import subjects
from ttwcore.mesh.bus import Bus


class Parts:
    def __init__(
        self, settings: OrchestratorSettings, council: Council, bus: Bus, redis: Redis
    ) -> None:
        self.settings, self.council, self.bus = settings, council, bus
        self.store = Store(redis)
        narrated = not council.engine(council.narrator_engine).is_instinct
        self.herald = Herald(bus, narrated=narrated)
        self.dispatch = Dispatch(bus)
        self.roster = Roster(bus)
        self.quota = Quota(settings)
        self.ledger = Ledger(self.store, self.herald)
        self.logs = Logs(self.store, self.herald, narrated=narrated)
        self.archive = Archive(self.store, self.herald)
        admission = Admission(bus, council, self.roster, settings.max_open_turns)
        self.turns = Turns(bus, council, self.store, self.ledger, self.dispatch, admission)
        haulage = Haulage(council, self.store, self.dispatch)
        self.foreman = Foreman(haulage, council, self.store, self.ledger, admission)
        self.board_turns = BoardTurns(haulage, council, self.store, self.ledger)
        self.ledger.followers += [self.foreman.follow, self.board_turns.follow]
        self.ledger.preparers.append(self.board_turns.prepare)
        adopters = [self.turns.adopt, self.foreman.adopt]
        self.sweeper = Sweeper(
            self.store, self.herald, self.archive, adopters, settings.run_ttl_days
        )

    async def start(self) -> None:
        # Declared here too, so that a queue can be measured, and scaled on, with no worker yet.
        for engine in self.council.engine_names:
            await self.bus.declare(subjects.market(engine))
            await self.bus.declare(subjects.work(engine))
        await self.bus.declare(subjects.CURATION)
        for part in (self.herald, self.dispatch, self.roster, self.turns):
            await part.start()
