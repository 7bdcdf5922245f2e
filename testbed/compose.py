"""Runs the services of docker-compose.yml as local processes, with its commands and variables.

Only what a container would supply is replaced: host names and ports, mounted paths, and the
programs of each image.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from testbed.processes import Processes
from testbed.servers import ROOT, program_path
from ttwcli.stack import fetch
from ttwcli.stack.folders import cache_dir
from ttwcli.stack.ports import LOOPBACK, Ports
from ttwcli.stack.programs import GITEA, NATS, REDIS, Program

COMPOSE = Program("docker-compose", "docker-compose", "docker-compose", "PATH")
CADDY = Program("caddy", "caddy >=2.8", "caddy", "PATH")
PORTS = (3000, 4222, 6379, 7860, 8000, 8080, 8222, 8700, 8701, 11434)


def tool(program: Program) -> Path:
    if not program.find():
        fetch.fetch(program)
    return program_path(program)


def new_env(folder: Path) -> Path:
    file = folder / ".env"
    subprocess.run(["sh", ROOT / "infra/compose/new-env.sh", file], check=True, capture_output=True)
    return file


def config(env_file: Path, **variables: str) -> subprocess.CompletedProcess[str]:
    """`docker compose config`, which needs no engine."""
    argv = [tool(COMPOSE), "-f", ROOT / "docker-compose.yml", "--env-file", env_file, "config"]
    env = {"PATH": os.environ["PATH"], "HOME": str(env_file.parent), **variables}
    return subprocess.run([*argv, "--format=json"], env=env, capture_output=True, text=True)


def services_of(env_file: Path, **variables: str) -> dict[str, dict]:
    done = config(env_file, **variables)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["services"]


class LocalCompose:
    def __init__(self, services: dict[str, dict], processes: Processes, ports: Ports) -> None:
        self.services, self.processes = services, processes
        self.ports = {str(port): str(ports.take(str(port))) for port in PORTS}
        folders = [program_path(one).parent for one in (NATS, REDIS, GITEA)] + [tool(CADDY).parent]
        self._path = [Path(sys.executable).parent, *folders, os.environ["PATH"]]
        self._well: set[str] = set()
        self.hosts = [*services, "wiki.localhost"]

    def url(self, port: int) -> str:
        return f"http://{LOOPBACK}:{self.ports[str(port)]}"

    def env(self, name: str) -> dict[str, str]:
        given = self.services[name].get("environment", {})
        env = {key: self._here(name, value) for key, value in given.items() if value is not None}
        image = {"PATH": os.pathsep.join(map(str, self._path)), "TTW_CACHE_DIR": str(cache_dir())}
        hub = {
            key: value for key, value in os.environ.items() if name == "models" and key not in env
        }
        return hub | image | env

    def up(self, *names: str) -> None:
        """As Compose does it: each starts once what it depends on is healthy, or has finished."""
        waiting = list(names)

        def advance() -> bool:
            for name in list(waiting):
                if all(map(self.is_well, self.services[name].get("depends_on", ()))):
                    waiting.remove(name)
                    self.start(name)
            return not waiting

        self.processes.wait_for(advance, "every service to start", 300)
        for name in names:
            self.processes.wait_for(lambda name=name: self.is_well(name), name, 600)

    def start(self, name: str) -> None:
        service = self.services[name]
        argv = [
            self._here(name, word) for word in (service["entrypoint"] or []) + service["command"]
        ]
        self.processes.start(name, argv, self.env(name))

    def is_well(self, name: str) -> bool:
        if name not in self._well and name in self.processes.running and self._check(name):
            self._well.add(name)
        return name in self._well

    def _check(self, name: str) -> bool:
        if "healthcheck" not in self.services[name]:
            return self.processes.running[name].poll() == 0
        kind, *words = (
            self._here(name, word) for word in self.services[name]["healthcheck"]["test"]
        )
        argv = ["sh", "-c", words[0].replace("$$", "$")] if kind == "CMD-SHELL" else words
        return subprocess.run(argv, env=self.env(name), capture_output=True).returncode == 0

    def _here(self, name: str, text: str) -> str:
        hosts = "|".join(map(re.escape, self.hosts))
        text = re.sub(rf"(?<=[/@])({hosts})(?=:\d)", LOOPBACK, text)
        # A service's own name is the word after `ttw serve`, and another's is a host.
        if text == "0.0.0.0" or (text in self.services and text != name):
            return LOOPBACK
        text = re.sub(r"(?<![\w.-])\d{4,5}\b", lambda port: self.ports.get(port[0], port[0]), text)
        if text.startswith("/tmp/"):
            return str(self.processes.folder / f"{name}-{Path(text).name}")
        for volume in self.services[name].get("volumes", ()):
            if Path(text).is_relative_to(volume["target"]):
                # A named volume's source is its name, and a bound one's is an absolute path.
                source = self.processes.folder / "volumes" / volume["source"]
                source.mkdir(parents=True, exist_ok=True)
                return str(source / Path(text).relative_to(volume["target"]))
        return text
