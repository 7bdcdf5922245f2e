"""The server programs, and where they are found: on PATH, else in the cache."""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from ttwcli.stack.archive import ReleaseArchive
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
    archive: ReleaseArchive | None = None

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
        elif self.archive:
            page = self.archive.url.partition("/download/")[0]
            return (
                f"put {self.name} from {page} on PATH, or set {self.variable} to a running server"
            )
        else:
            command = f"conda install -c conda-forge {self.name}"
        return f"install it with `{command}`, or set {self.variable} to a running server"


# The Linux sums are those that the official Docker image's recipe checks. The macOS sums are as
# another project pins them, and have not been compared with the makers' own SHA256SUMS.
NATS_ARCHIVE = ReleaseArchive(
    "https://github.com/nats-io/nats-server/releases/download/v2.10.22/"
    "nats-server-v2.10.22-{system}.tar.gz",
    {
        "linux-amd64": "db0b3ccbe4cbdd3872ae7486ec4f6b0f85824632a0789f4da2e0a8518390483e",
        "linux-arm64": "b4da77b2b194dc5fcf13a1df0dad59ba7e87ae4423f254c50534015b7c8a2369",
        "darwin-amd64": "e99eb01a886b5de05972445e362e48cf8ad10b45e4cd5a5592475b184f8f81c9",
        "darwin-arm64": "93ce74f61a49d8fa9dfbf420e5a844e25309e429c5c8e27b54b3283d0712fcff",
    },
    "TTW_NATS_ARCHIVE",
)
NATS = Program(
    "nats-server",
    "nats-server >=2.9",
    "nats-server",
    "TTW_NATS_URL",
    "nats-server",
    True,
    archive=NATS_ARCHIVE,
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
