"""NATS, Redis and Forgejo: from testcontainers where Docker runs, else from the local stack.

TTW_TEST_SERVERS=local or docker settles the choice.
"""

import contextlib
import os
import secrets
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from testbed.stack import wait_for
from ttwcli.stack import probes
from ttwcli.stack.credentials import Credentials
from ttwcli.stack.folders import DataDir
from ttwcli.stack.forge import start_forge
from ttwcli.stack.forge_setup import set_up
from ttwcli.stack.ports import Ports
from ttwcli.stack.programs import Program, obtain
from ttwcli.stack.servers import start_nats, start_redis
from ttwcli.stack.stackfile import ForgeAccess
from ttwcli.stack.supervisor import Supervisor
from ttwcore.yamlfile import Document

ROOT = Path(__file__).parents[1]
# Read once, since some tests clear the TTW_* variables.
CHOICE = os.environ.get("TTW_TEST_SERVERS", "").lower()
SOCKETS = ("/var/run/docker.sock", "~/.docker/run/docker.sock")


@dataclass(frozen=True)
class Servers:
    nats_url: str
    redis_url: str
    forge: ForgeAccess | None

    @property
    def env(self) -> dict[str, str]:
        forge = {f"TTW_FORGE_{key.upper()}": value for key, value in self.forge or ()}
        return {"TTW_NATS_URL": self.nats_url, "TTW_REDIS_URL": self.redis_url, **forge}


@cache
def docker_runs() -> bool:
    assert CHOICE in ("", "local", "docker"), "TTW_TEST_SERVERS must be local or docker"
    if CHOICE:
        return CHOICE == "docker"
    if not (os.environ.get("DOCKER_HOST") or any(Path(s).expanduser().exists() for s in SOCKETS)):
        return False
    import docker

    try:
        with contextlib.closing(docker.from_env(timeout=5)) as client:
            return client.ping()
    except (docker.errors.DockerException, OSError):
        return False


def running_servers(folder: Path, *, forge: bool = False):
    """`with running_servers(folder) as servers:`. Each call gives empty servers of its own."""
    return (_in_containers if docker_runs() else _on_this_machine)(folder, forge)


def program_path(program: Program) -> Path:
    """From PATH or the stack's cache, after a download if need be."""
    if found := program.find():
        return found
    with tempfile.TemporaryDirectory() as folder, Supervisor(DataDir(Path(folder))) as supervisor:
        return obtain(program, supervisor)


@contextlib.contextmanager
def _on_this_machine(root: Path, forge: bool) -> Iterator[Servers]:
    folder = DataDir(root)
    with Ports(root / "ports.json", use_defaults=False) as ports, Supervisor(folder) as supervisor:
        parts = (supervisor, folder, ports, Credentials())
        yield Servers(
            start_nats(*parts), start_redis(*parts), start_forge(*parts)[0] if forge else None
        )


@contextlib.contextmanager
def _in_containers(folder: Path, forge: bool) -> Iterator[Servers]:
    """The images, and the forge's first start, are those of docker-compose.yml."""
    from testcontainers.core.container import DockerContainer

    services = Document.read(ROOT / "docker-compose.yml").plain()["services"]
    password = f"w{secrets.token_hex(16)}"
    with contextlib.ExitStack() as opened:

        def start(name: str, port: int, command: list[str], env=None, **options) -> str:
            container = DockerContainer(services[name]["image"], **options)
            container.with_command(command).with_envs(**env or {}).with_exposed_ports(port)
            container.with_volume_mapping(str(ROOT / "infra" / "compose"), "/etc/ttw", "ro")
            opened.enter_context(container)
            return f"{container.get_container_host_ip()}:{container.get_exposed_port(port)}"

        nats = start("nats", 4222, services["nats"]["command"], {"TTW_NATS_PASSWORD": password})
        redis = start("redis", 6379, [*services["redis"]["command"][:-1], password])
        nats_url, redis_url = f"nats://ttw:{password}@{nats}", f"redis://:{password}@{redis}/0"
        wait_for(lambda: probes.nats_fault(nats_url) is None, "NATS's container")
        wait_for(lambda: probes.redis_fault(redis_url) is None, "Redis's container")
        access = None
        if forge:
            env = services["forge"]["environment"] | {
                "FORGE_PASSWORD": password,
                "FORGE_ROOT_URL": "http://localhost:3000/",
            }
            url = f"http://{start('forge', 3000, ['/etc/ttw/forge.sh'], env, entrypoint='sh')}"
            wait_for(lambda: probes.answers(f"{url}/api/healthz"), "Forgejo's container", 180)
            access = set_up(url, password, folder / "forge-token")
        yield Servers(nats_url, redis_url, access)
