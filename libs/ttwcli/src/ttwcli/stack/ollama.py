"""Ollama for a council's local engines.

Each stack has its own server and its own model names. Only the blobs, which are named by their
content, are shared, so two stacks may give one name to different weights.
"""

import os
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

from ttwcli.stack import probes
from ttwcli.stack.child import Command
from ttwcli.stack.folders import DataDir, cache_dir
from ttwcli.stack.ports import LOOPBACK, http_url
from ttwcli.stack.programs import OLLAMA, obtain, python_job, server_env
from ttwcli.stack.supervisor import Supervisor
from ttwcli.stack.weights import local_engines
from ttwcore.engines.council import Council


def ollama_home() -> Path:
    return cache_dir() / "ollama"


def ollama_env(program: Path, port: int, names: Path) -> dict[str, str]:
    return server_env(
        program,
        HOME=str(ollama_home()),
        OLLAMA_HOST=f"{LOOPBACK}:{port}",
        OLLAMA_MODELS=str(names),
        OLLAMA_NO_CLOUD="1",
        # It would delete the blobs that only other stacks name.
        OLLAMA_NOPRUNE="1",
    )


def serve_with_ollama(
    supervisor: Supervisor,
    folder: DataDir,
    port: int,
    council: Council,
    council_source: str,
    host: str = LOOPBACK,
) -> None:
    """Returns once every local model is loaded. Raises StackFault with the reason if not."""
    program, names = obtain(OLLAMA, supervisor), folder.live / "ollama"
    (ollama_home() / "blobs").mkdir(parents=True, exist_ok=True)
    names.mkdir(parents=True)
    (names / "blobs").symlink_to(ollama_home() / "blobs")
    env = ollama_env(program, port, names) | {
        "OLLAMA_HOST": f"{host}:{port}",
        "OLLAMA_KEEP_ALIVE": "-1",
        "OLLAMA_MAX_LOADED_MODELS": str(len(local_engines(council))),
        "OLLAMA_NUM_PARALLEL": os.environ.get("OLLAMA_NUM_PARALLEL", "1"),
    }
    ready = partial(probes.answers, f"{http_url(LOOPBACK, port)}/api/version")
    command = Command("ollama", [str(program), "serve"], env, is_server=True)
    supervisor.start_ready([command], {"ollama": ready})
    arguments = (council_source, str(program), str(port), str(names))
    supervisor.run(python_job("the models", "ttwcli.stack.models", *arguments), show_progress=True)


def local_models(council: str) -> AbstractContextManager[str]:
    """The released name of `local_server.local_models`."""
    from ttwcli.stack import local_server

    return local_server.local_models(council)
