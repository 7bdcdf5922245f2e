"""The services, each started again when it crashes, and the HTTP between them."""

import asyncio
import contextlib
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any

import httpx

from bench.chaos.model import RememberingModel
from bench.chaos.seeded.planted import Bug, BuggyStore
from bench.chaos.seeded.process import ANYWHERE, CALL, CURRENT, SimulatedProcess, Step
from bench.chaos.seeded.weather import ABOUT, ACK_WAIT_S, Weather
from bench.chaos.seeded.wires import POLL, BusWire, StoreWire
from testbed.memory import FOLLOWERS
from ttw_orchestrator.api.app import build_app
from ttw_orchestrator.settings import OrchestratorSettings
from ttw_orchestrator.storage.memory_store import MemoryStore
from ttw_orchestrator.wiring import Orchestrator
from ttwcore.engines.council import load_council
from ttwcore.mesh._memory import MemoryServer

# Neither is ever looked up: every request is answered in this process.
API, MODEL = "http://api.invalid", "http://model.invalid/v1"
TOKEN = "the-operator-of-the-seeded-mesh"
CALL_S = 0.15
COUNCIL = {
    "engines": {"fake": {"url": MODEL, "model": "fake", "params_b": 1, "think_ahead": True}},
    "default": "fake",
    "cast": {"pip": "instinct", "oona": "instinct"},
    "listener": "instinct",
    "turn_deadline_s": 120,
}
SERVICES = (
    *("orchestrator:1", "orchestrator:2", "creature-worker:fake:1", "creature-worker:fake:2"),
    *("creature-worker:instinct", "curator", "narrator"),
)
_APPS: dict[str, Any] = {}
"""Building the routes costs more than ten turns, so each life of a replica gets the same."""


class SeededMesh(httpx.AsyncBaseTransport):
    def __init__(self, folder: Path, weather: Weather, bug: Bug | None, broken: list[str]) -> None:
        (council := folder / "council.yaml").write_text(json.dumps(COUNCIL))
        self.weather, self.model = weather, RememberingModel()
        self.store, self.bus = MemoryStore(), MemoryServer()
        self.thoughts: set[str] = set()
        self._bug, self._broken, self._stop = bug, broken, asyncio.Event()
        self._council = load_council(str(council))
        self._settings = OrchestratorSettings(
            council=str(council),
            dummy=False,
            api_url=API,
            operator_token=TOKEN,
            ack_wait_s=ACK_WAIT_S,
        )
        self._serving: dict[str, SimulatedProcess] = {}

    async def keep_running(self, name: str) -> None:
        kind, _, rest = name.partition(":")
        while True:
            process = SimulatedProcess(name, self.weather, self.bus)
            if kind == "orchestrator":
                life = process.spawn(self._orchestrate(process))
            else:
                settings = self._settings.model_copy(update={"engine": rest.partition(":")[0]})
                life = process.spawn(FOLLOWERS[kind](settings, self._stop, self._connect))
            try:
                await asyncio.wait([life])
                if not process.died.is_set():
                    self._broken.append(f"{name} ended by itself: {life!r}")
            finally:
                process.crash()
            await asyncio.sleep(self.weather.draw.uniform(0.05, 1.5))

    async def overhear_thoughts(self) -> None:
        def note(subject: str, _: bytes) -> None:
            if subject.startswith("ttw.reply.ahead:"):
                self.thoughts.add(subject)

        async with self.bus.connect(self._settings, "audit") as bus:
            await bus.subscribe("ttw.reply.>", note)
            await self._stop.wait()

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        """Every service's and every player's HTTP comes here."""
        dropped = partial(httpx.ReadError, "dropped")
        effect: Callable[[], Awaitable[httpx.Response]]
        if str(request.url).startswith(MODEL):
            step, effect = (
                Step("ask the model", "", None, ANYWHERE, 0.3),
                partial(self._think, request),
            )
        else:
            weight = POLL if request.method == "GET" else 0.5
            step = Step(f"{request.method} {request.url.path}", "", dropped, CALL, weight)
            effect = partial(self.serve, request)
        return await CURRENT.get().take(step, effect)

    async def serve(self, request: httpx.Request) -> httpx.Response:
        """By either orchestrator, which carries on if the caller goes away."""
        name = self.weather.draw.choice(SERVICES[:2])
        if (process := self._serving.get(name)) is None or process.died.is_set():
            raise httpx.ConnectError("refused")
        serving = process.spawn(self._answer(_APPS[name], request))
        await asyncio.wait([serving])
        if serving.cancelled() or process.died.is_set():
            raise httpx.ReadError("the orchestrator died")
        return serving.result()

    async def _answer(self, app: Any, request: httpx.Request) -> httpx.Response:
        try:
            answer = await httpx.ASGITransport(app).handle_async_request(request)
        except Exception as error:
            self._broken.append(f"{request.method} {request.url.path} raised {error!r}")
            return httpx.Response(500, request=request)
        body = await answer.aread()
        return httpx.Response(answer.status_code, content=body, request=request)

    async def _think(self, request: httpx.Request) -> httpx.Response:
        if request.method == "GET":
            return httpx.Response(200, json={"data": [{"id": "fake"}]})
        await asyncio.sleep(self.weather.draw.uniform(0, 2 * CALL_S))
        status, body = self.model.answer(json.loads(request.content))
        return httpx.Response(status, json=body)

    @contextlib.asynccontextmanager
    async def _connect(self, settings: Any, name: str) -> AsyncIterator[Any]:
        async with self.bus.connect(settings, name) as bus:
            yield BusWire(CURRENT.get(), bus)

    async def _orchestrate(self, process: SimulatedProcess) -> None:
        ABOUT.set("upkeep")
        store: Any = StoreWire(process, self.store)
        async with self._connect(self._settings, process.name) as bus:
            store = BuggyStore(store, self._bug) if self._bug else store
            orchestrator = Orchestrator(self._settings, self._council, bus, store)
            await orchestrator.start()
            if process.name not in _APPS:
                _APPS[process.name] = build_app(orchestrator, self._stop)
            _APPS[process.name].state.orchestrator = orchestrator
            self._serving[process.name] = process
            await orchestrator.run(self._stop.wait(), self._stop)
