"""Builds, names and loads local models in Ollama. A process of its own, like a download.

Progress goes to standard error, and the reason for a failure to standard output.
"""

import json
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import httpx
from rich.console import Console

from ttwcli.stack.child import StackFault
from ttwcli.stack.folders import write_private
from ttwcli.stack.ollama import ollama_env, ollama_home
from ttwcli.stack.ports import LOOPBACK, http_url
from ttwcli.stack.probes import local_http
from ttwcli.stack.weights import (
    building_alone,
    fetch_weights,
    fingerprint,
    for_each,
    local_engines,
    threads_each,
)
from ttwcore.contracts.base import plain_line
from ttwcore.engines.council import Engine, LocalWeights, load_council

console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
# Smaller blobs are the settings of stacks that may be running.
LARGE_BLOB = 1_000_000


def _blobs(manifest: Path) -> set[Path]:
    content = json.loads(manifest.read_bytes())
    digests = (layer["digest"] for layer in [content["config"], *content["layers"]])
    return {ollama_home() / "blobs" / digest.replace(":", "-") for digest in digests}


def _kept_manifest(weights: LocalWeights) -> Path:
    return ollama_home() / "built" / f"{fingerprint(weights)}.json"


def is_built(weights: LocalWeights) -> bool:
    try:
        return all(blob.exists() for blob in _blobs(_kept_manifest(weights)))
    except (OSError, ValueError):
        return False


@dataclass(frozen=True)
class Ollama:
    program: Path
    port: int
    names: Path

    def serve(self, engine: Engine, weights: LocalWeights, threads: int) -> None:
        base = f"ttw-{fingerprint(weights)}"
        manifest = self.names / "manifests" / "registry.ollama.ai" / "library" / base / "latest"
        if not is_built(weights):
            self._build_once(weights, base, manifest)
        write_private(manifest, _kept_manifest(weights).read_text(encoding="utf-8"))
        parameters: dict[str, float] = {"num_ctx": engine.quirks.context, "num_thread": threads}
        if engine.quirks.prompt != "full":
            # A tuned reply repeats words of its prompt, which Ollama penalises by default.
            parameters["repeat_penalty"] = 1.0
        self._post("create", {"model": engine.model, "from": base, "parameters": parameters})
        manifest.unlink()
        self._post("generate", {"model": engine.model})

    def _build_once(self, weights: LocalWeights, base: str, manifest: Path) -> None:
        with building_alone(ollama_home()):
            try:
                if not is_built(weights):
                    self._build(weights, base)
                    write_private(_kept_manifest(weights), manifest.read_text(encoding="utf-8"))
            finally:
                self._sweep()

    def _build(self, weights: LocalWeights, base: str) -> None:
        folder = ollama_home() / "import"
        fetch_weights(weights, folder)
        (folder / "Modelfile").write_text("FROM .\n", encoding="utf-8")
        with console.status("Converting"):
            done = subprocess.run(
                [self.program, "create", base, "-q", weights.quantize],
                cwd=folder,
                env=ollama_env(self.program, self.port, self.names),
                capture_output=True,
                check=False,
            )
        if done.returncode:
            cause = plain_line(done.stderr.decode(errors="replace").rpartition("Error:")[2], 200)
            raise StackFault(f"Ollama cannot import {weights.repo} ({cause}); mend `local`")

    def _sweep(self) -> None:
        """Drops the unquantised copies that an import leaves, which are four times the model."""
        shutil.rmtree(ollama_home() / "import", ignore_errors=True)
        used = {blob for kept in (ollama_home() / "built").glob("*.json") for blob in _blobs(kept)}
        for blob in set((ollama_home() / "blobs").iterdir()) - used:
            if blob.stat().st_size > LARGE_BLOB:
                blob.unlink()

    def _post(self, route: str, body: dict[str, object]) -> None:
        url = f"{http_url(LOOPBACK, self.port)}/api/{route}"
        try:
            response = local_http().post(url, json=body | {"stream": False}, timeout=900)
        except httpx.HTTPError as error:
            raise StackFault("Ollama stopped answering; see ollama.log") from error
        if response.is_error:
            raise StackFault(f"Ollama refused {body['model']} ({plain_line(response.text, 200)})")


def main(council: str, program: str, port: str, names: str) -> int:
    ollama, engines = (
        Ollama(Path(program), int(port), Path(names)),
        local_engines(load_council(council)),
    )
    threads = threads_each(len({engine.model for engine in engines.values()}))
    return for_each(engines, partial(ollama.serve, threads=threads))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
