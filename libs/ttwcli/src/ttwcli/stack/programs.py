"""The server programs, and where they are found: on PATH, else in the cache."""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from ttwcli.stack.child import Command
from ttwcli.stack.folders import cache_dir
from ttwcli.stack.supervisor import Supervisor


@dataclass(frozen=True)
class Program:
    name: str
    conda_spec: str
    brew: str
    variable: str
    """Names a server that runs elsewhere."""
    apt: str | None = None
    unpack_from_debian: bool = False
    twin: str | None = None
    """Another program on PATH that serves as well."""

    @property
    def prefix(self) -> Path:
        return cache_dir() / "servers" / self.name

    @property
    def complete_mark(self) -> Path:
        return self.prefix / ".complete"

    def find(self) -> Path | None:
        for name in filter(None, (self.twin, self.name)):
            if found := shutil.which(name):
                return Path(found).absolute()
        cached = self.prefix / "bin" / self.name
        return cached if self.complete_mark.exists() and cached.exists() else None

    def how_to_install(self) -> str:
        if sys.platform == "darwin":
            command = f"brew install {self.brew}"
        elif self.apt and shutil.which("apt-get"):
            command = f"sudo apt-get install {self.apt}"
        else:
            command = f"conda install -c conda-forge {self.name}"
        return f"install it with `{command}`, or set {self.variable} to a running server"


NATS = Program(
    "nats-server", "nats-server >=2.9", "nats-server", "TTW_NATS_URL", "nats-server", True
)
REDIS = Program("redis-server", "redis-server >=7", "redis", "TTW_REDIS_URL", "redis-server")
# Later releases may lay out or convert models differently; this one is tested.
OLLAMA = Program("ollama", "ollama 0.24.* cpu*", "ollama", "TTW_LOCAL_URL")
GITEA = Program("gitea", "gitea >=1.25,<2", "gitea", "TTW_FORGE_URL", twin="forgejo")
PROGRAMS = {program.name: program for program in (NATS, REDIS, OLLAMA, GITEA)}


def python_job(name: str, module: str, *arguments: str) -> Command:
    return Command(name, [sys.executable, "-P", "-m", module, *arguments], dict(os.environ))


def obtain(program: Program, supervisor: Supervisor) -> Path:
    """The program's path, after a download if need be."""
    if found := program.find():
        return found
    job = python_job(f"the download of {program.name}", "ttwcli.stack.fetch", program.name)
    supervisor.run(job, show_progress=True)
    return program.prefix / "bin" / program.name


def server_env(program: Path, **more: str) -> dict[str, str]:
    """Next to nothing is inherited, so the user's own settings and secrets stay out."""
    kept = ("HOME", "USER", "LANG", "TMPDIR", "TZ", "LD_LIBRARY_PATH")
    path = os.pathsep.join([str(program.parent), os.environ.get("PATH", os.defpath)])
    return {**{name: os.environ[name] for name in kept if name in os.environ}, "PATH": path, **more}
