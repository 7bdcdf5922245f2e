"""Serves a council's local models and nothing else: the CPU engine of docker-compose.yml."""

import contextlib
import signal
import sys
import tempfile
from pathlib import Path

from ttwcli.stack.folders import DataDir
from ttwcli.stack.local_server import serve_models
from ttwcli.stack.plan import chosen_council
from ttwcli.stack.ports import LOOPBACK
from ttwcli.stack.supervisor import Stopped, Supervisor, announce
from ttwcli.stack.weights import local_engines
from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.mesh.settings import Settings

PORT = 11434


def serve(settings: Settings) -> None:
    council, source = chosen_council(None, settings)
    if not local_engines(council):
        raise BadInput(f"TTW_COUNCIL: {source} has no engine with `local` weights; use `local`")
    if settings.host not in (LOOPBACK, "0.0.0.0"):
        raise BadInput(f"TTW_HOST: must be {LOOPBACK} or 0.0.0.0 for the model server")
    with tempfile.TemporaryDirectory(prefix="ttw-models-") as scratch:
        folder = DataDir(Path(scratch))
        with Supervisor(folder) as supervisor, contextlib.suppress(Stopped):
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, supervisor.request_stop)
            serve_models(supervisor, folder, settings.port or PORT, council, source, settings.host)
            announce("The models are loaded.")
            supervisor.wait_until(lambda: False, poll_s=0.5)


if __name__ == "__main__":
    try:
        serve(Settings.read())
    except (BadInput, Refusal) as fault:
        sys.exit(f"models: {fault}")
