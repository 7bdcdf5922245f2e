"""The real orchestrator, workers, curator and narrator in this process, with no NATS or Redis.

They run on one event loop in a thread, so a test stays synchronous. A `MemoryMesh` can stand
wherever a `Stack` does for `Player`, `BoardClient` and the client.
"""

import asyncio
import contextlib
import json
import secrets
import threading
from collections.abc import Coroutine, Iterator
from pathlib import Path
from typing import Any, Self, TypeVar

import httpx

from testbed.fake_engine import FakeEngine
from testbed.stack import free_port, wait_for
from ttw_creature_worker.main import serve as serve_worker
from ttw_curator.main import serve as serve_curator
from ttw_narrator.main import serve as serve_narrator
from ttw_orchestrator.api.app import build_app
from ttw_orchestrator.settings import OrchestratorSettings
from ttw_orchestrator.storage.memory_store import MemoryStore
from ttw_orchestrator.wiring import Orchestrator
from ttwcli.stack.probes import listens
from ttwcore.engines.council import load_council
from ttwcore.mesh._memory import MemoryServer
from ttwcore.mesh.http import serve_http

T = TypeVar("T")
BY_RULES = {"listener": "instinct"}
FOLLOWERS = {"creature-worker": serve_worker, "curator": serve_curator, "narrator": serve_narrator}


class MemoryMesh:
    """`with MemoryMesh(council, max_streams=2) as mesh:`. Keywords are the TTW_* settings.

    `http` calls the app over an ASGI transport. The same app is served at `api`, for event streams
    and for whatever takes an address. Services have the names that they have in stack.json.
    """

    def __init__(self, council: str | Path = "instinct", **settings: Any) -> None:
        self._port = free_port()
        self.api = f"http://127.0.0.1:{self._port}"
        self.operator_token, service_token = secrets.token_hex(16), secrets.token_hex(16)
        tokens = {"operator_token": self.operator_token, "service_token": service_token}
        self.info = {"api": self.api, **tokens}
        fixed = {"council": str(council), "dummy": False, "create_limit": "100000/minute"}
        self.settings = OrchestratorSettings(api_url=self.api, **fixed | tokens | settings)
        self.store, self.bus = MemoryStore(), MemoryServer()
        self._loop, self._stop = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._services: dict[str, asyncio.Task[None]] = {}
        self._apps: dict[str, Any] = {}
        self.http = self.http_of("orchestrator")

    def __enter__(self) -> Self:
        self._thread.start()
        engines = load_council(self.settings.council).engine_names
        workers = [f"creature-worker:{engine}" for engine in engines]
        for name in ("orchestrator", "http", *workers, "curator", "narrator"):
            self.start(name)
        wait_for(lambda: listens(self._port), "the API's port")
        return self

    def __exit__(self, *_: object) -> None:
        self.call(self._shut_down())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def call(self, work: Coroutine[Any, Any, T]) -> T:
        """Runs a coroutine on the mesh's loop: the only place to touch `store` or `bus`."""
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(300)

    def start(self, name: str) -> None:
        """`orchestrator:2` and the like start more replicas, which `http_of` reaches."""
        self.call(self._start(name))

    def kill(self, name: str) -> None:
        """Ends a service at once, with nothing drained or acknowledged."""
        self.call(self._kill(name))

    @contextlib.contextmanager
    def without(self, name: str) -> Iterator[None]:
        self.kill(name)
        try:
            yield
        finally:
            self.start(name)

    def http_of(self, orchestrator: str) -> httpx.Client:
        async def send(request: httpx.Request) -> httpx.Response:
            transport = httpx.ASGITransport(self._apps[orchestrator])
            answer = await transport.handle_async_request(request)
            body = await answer.aread()
            return httpx.Response(answer.status_code, headers=answer.headers, content=body)

        transport = httpx.MockTransport(lambda request: self.call(send(request)))
        return httpx.Client(base_url=self.api, transport=transport)

    def engines(self) -> dict[str, Any]:
        headers = {"Authorization": f"Bearer {self.operator_token}"}
        return self.http.get("/v1/engines", headers=headers).raise_for_status().json()

    def wait_for_engines(self) -> None:
        wait_for(lambda: {one["state"] for one in self.engines().values()} == {"ready"}, "engines")

    async def _start(self, name: str) -> None:
        kind, _, engine = name.partition(":")
        if kind == "http":
            serving = self._serve_on_port()
        elif kind == "orchestrator":
            serving = self._orchestrate(name, ready := asyncio.Event())
        else:
            settings = self.settings.model_copy(update={"engine": engine})
            serving = FOLLOWERS[kind](settings, self._stop, self.bus.connect)
        self._services[name] = asyncio.create_task(serving)
        if kind == "orchestrator":
            await asyncio.wait_for(ready.wait(), 60)

    async def _orchestrate(self, name: str, ready: asyncio.Event) -> None:
        council = load_council(self.settings.council)
        async with self.bus.connect(self.settings, name) as bus:
            orchestrator = Orchestrator(self.settings, council, bus, self.store)
            await orchestrator.start()
            self._apps[name] = build_app(orchestrator, self._stop)
            ready.set()
            await orchestrator.run(self._stop.wait(), self._stop)

    async def _serve_on_port(self) -> None:
        """Outlives a killed orchestrator, so that its workers keep an API to read from."""

        async def latest_app(scope, receive, send) -> None:
            await self._apps["orchestrator"](scope, receive, send)

        await serve_http(latest_app, "127.0.0.1", self._port, self._stop, grace_s=0)

    async def _kill(self, name: str) -> None:
        service = self._services.pop(name)
        service.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await service

    async def _shut_down(self) -> None:
        """Raises what any service died of."""
        serving = self._services.pop("http")
        for name in reversed(list(self._services)):
            await self._kill(name)
        self._stop.set()
        await serving
        for task in (rest := asyncio.all_tasks() - {asyncio.current_task()}):
            task.cancel()
        await asyncio.gather(*rest, return_exceptions=True)


@contextlib.contextmanager
def fake_mesh(
    folder: Path, *, name="fake", engine=None, settings=None, **council
) -> Iterator[MemoryMesh]:
    """As `fake_stack`: everyone sits on one fake engine, unless `council` says otherwise."""
    with FakeEngine() as fake:
        entry = {"url": fake.url, "model": "fake", "params_b": 1, **(engine or {})}
        file = folder / "council.yaml"
        file.write_text(
            json.dumps({"engines": {name: entry}, "default": name, **BY_RULES, **council})
        )
        with MemoryMesh(file, **settings or {}) as mesh:
            mesh.wait_for_engines()
            mesh.fake = fake
            yield mesh
