"""Starts the server that a council names for its local engines."""

import contextlib
import tempfile
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from ttwcli.stack import probes
from ttwcli.stack.folders import DataDir
from ttwcli.stack.ollama import serve_with_ollama
from ttwcli.stack.ports import LOOPBACK, Ports, http_url
from ttwcli.stack.programs import python_job
from ttwcli.stack.supervisor import Supervisor
from ttwcli.stack.weights import local_engines
from ttwcore.engines.council import Council, load_council


def process_name(council: Council) -> str:
    return "ollama" if council.local_server == "ollama" else "models"


def serve_models(
    supervisor: Supervisor,
    folder: DataDir,
    port: int,
    council: Council,
    council_source: str,
    host: str = LOOPBACK,
    wanted: Collection[str] = (),
) -> None:
    """Returns once the `wanted` engines can be asked, or else all that do not wait for demand.

    Raises StackFault with the reason if one cannot.
    """
    if council.local_server == "ollama":
        serve_with_ollama(supervisor, folder, port, council, council_source, host)
        return
    name, engines = process_name(council), local_engines(council)
    server = python_job(name, "ttwcli._serving.server", council_source, host, str(port))
    # Numpy's own threads would only wait, and each takes memory.
    server = replace(server, env=server.env | {"OPENBLAS_NUM_THREADS": "1"}, is_server=True)
    ready = partial(probes.answers, f"{http_url(LOOPBACK, port)}/v1/models")
    supervisor.start_ready([server], {name: ready})
    first = [
        one for one in engines if (one in wanted if wanted else not engines[one].waits_for_demand)
    ]
    job = python_job("the models", "ttwcli._serving.building", council_source, *first)
    supervisor.run(job, show_progress=True)


@contextlib.contextmanager
def local_models(council: str, engines: Collection[str] = ()) -> Iterator[str]:
    """Serves the local models of a council (a name or a file) with no mesh. Gives the /v1 URL."""
    loaded = load_council(council)
    with tempfile.TemporaryDirectory(prefix="ttw-models-") as scratch:
        folder = DataDir(Path(scratch))
        with Ports(folder.live / "ports.json") as ports, Supervisor(folder) as supervisor:
            port = ports.take("ollama")
            if served := local_engines(loaded):
                serve_models(supervisor, folder, port, loaded, council, wanted=engines or served)
            yield f"{http_url(LOOPBACK, port)}/v1"
