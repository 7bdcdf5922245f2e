"""The services of the mesh, and the settings and secrets that each is given."""

import importlib.util
import os
import sys
from dataclasses import dataclass

from ttwcli.stack.child import Command
from ttwcore import proxies
from ttwcore.contracts.base import BadInput
from ttwcore.engines.council import Council

WORKER = "creature-worker"
ON_THE_BUS = ("TTW_NATS_URL", "TTW_SERVICE_TOKEN", "TTW_API_URL", "TTW_COUNCIL")
LINKS = ("TTW_WIKI_URL", "TTW_FORGE_URL", "TTW_FORGE_REPO")
STORAGE = ("TTW_REDIS_URL", "TTW_WATCHED_DIR")
FORGE_SECRETS = ("TTW_FORGE_TOKEN", "TTW_FORGE_WEBHOOK_SECRET")


@dataclass(frozen=True)
class Service:
    name: str
    needs: tuple[str, ...]
    port: int | None = None

    @property
    def package(self) -> str:
        return f"ttw_{self.name.replace('-', '_')}"

    @property
    def is_runnable(self) -> bool:
        return importlib.util.find_spec(f"{self.package}.__main__") is not None


SERVICES = {
    service.name: service
    for service in (
        # The console imports the most, so it goes first.
        Service("console", ("TTW_API_URL", *LINKS), 7860),
        Service(
            "orchestrator",
            (*ON_THE_BUS, *LINKS, *STORAGE, "TTW_OPERATOR_TOKEN", "TTW_SCENARIO"),
            8700,
        ),
        Service(WORKER, (*ON_THE_BUS, "TTW_LOCAL_URL")),
        Service("curator", (*ON_THE_BUS, "TTW_LOCAL_URL")),
        Service("narrator", (*ON_THE_BUS, "TTW_LOCAL_URL")),
        Service(
            "wiki-sync",
            (*ON_THE_BUS, *LINKS, *FORGE_SECRETS, "TTW_OPERATOR_TOKEN", "TTW_DATA_DIR"),
            8701,
        ),
    )
}
# Never inherited: a process has these only when the stack hands them over.
WITHHELD = {
    *(name for service in SERVICES.values() for name in service.needs),
    *("TTW_HOST", "TTW_PORT", "TTW_ENGINE", "TTW_DUMMY", "TTW_DATA_DIR", "TTW_SECRETS_DIR"),
    "HF_TOKEN",
}


def service_named(name: str, flag: str) -> Service:
    if service := SERVICES.get(name.strip().lower().replace("_", "-")):
        return service
    raise BadInput(f"{flag}: no service is called {name!r}; use {', '.join(sorted(SERVICES))}")


def worker_name(engine: str) -> str:
    return f"{WORKER}:{engine}"


@dataclass(frozen=True)
class Wiring:
    council: Council
    variables: dict[str, str]
    """Every TTW_* value of this stack."""
    host: str
    ports: dict[str, int]

    def command(self, service: Service, engine: str | None = None) -> Command:
        """A service's process. `engine` is for a worker."""
        keys = {each.api_key_env for each in self.council.engines.values()}
        env = {k: v for k, v in os.environ.items() if k.upper() not in WITHHELD and k not in keys}
        env |= {name: self.variables[name] for name in service.needs if name in self.variables}
        if service.name in self.ports:
            env |= {"TTW_HOST": self.host, "TTW_PORT": str(self.ports[service.name])}
        if service.name == "orchestrator" and "console" in self.ports:
            # The console calls from this machine, and names the player whom it calls for.
            trusted = [env.get("TTW_TRUSTED_PROXIES"), "127.0.0.1", "::1", self.host]
            env["TTW_TRUSTED_PROXIES"] = ",".join(filter(None, trusted))
        if engine:
            env["TTW_ENGINE"] = engine
        seats = {"narrator": self.council.narrator_engine, "curator": self.council.curator_engine}
        called = engine or seats.get(service.name)
        if called and (key := self.council.engine(called).api_key_env):
            env[key] = os.environ[key]
        proxies.spare_loopback(env, self.host)
        name = worker_name(engine) if engine else service.name
        # -P keeps files in the user's folder from shadowing the service's imports.
        return Command(name, [sys.executable, "-P", "-m", service.package], env)
