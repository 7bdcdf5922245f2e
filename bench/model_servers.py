"""`ttw up --url --model` and `ttw doctor` against real model servers.

With no arguments it serves stock SmolLM2-360M from Ollama, and then the same weights from
llama.cpp's `llama-server`, which must be on PATH. `--url` and `--model` try a server of your own.

Run it as `python -m bench.model_servers`.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from testbed.player import Player
from testbed.stack import Stack, free_port, only, ttw, wait_for
from ttwcli.stack import probes
from ttwcli.stack.ollama import local_models, ollama_home
from ttwcli.stack.weights import fingerprint
from ttwcore.engines.council import Council, load_council

STOCK = load_council(str(Path(__file__).with_name("stock.yaml"))).engine("smollm2-360m")


@dataclass
class ServerTrial:
    outcomes: list[dict[str, int]]
    """Of the creatures' decisions, for each turn."""
    median_turn_s: float
    reply_tokens: float
    learned: dict[str, Any]
    doctor_status: int
    doctor_line: str


def try_server(url: str, model: str, turns: int, deadline_s: float = 120) -> ServerTrial:
    """With no narrator, so that only decisions reach the server."""
    flags = [f"--url={url}", f"--model={model}", f"--deadline={deadline_s}"]
    flags += only("orchestrator", "creature-worker")
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder), None, args=flags) as stack:
        player, seconds = Player(stack, seed=1), []
        stack.wait_for_engines()
        for _ in range(turns):
            started = time.monotonic()
            player.turn()
            seconds.append(time.monotonic() - started)
        rows, doctor = player.traces("creature"), ttw("doctor", "--data-dir", folder)
        return ServerTrial(
            outcomes=[
                dict(Counter(row["outcome"] for row in rows if row["turn"] == turn))
                for turn in range(1, turns + 1)
            ],
            median_turn_s=round(statistics.median(seconds), 1),
            reply_tokens=statistics.fmean(row["completion_tokens"] for row in rows),
            learned=stack.engines()["own"]["learned"],
            doctor_status=doctor.returncode,
            doctor_line=next(line for line in doctor.stdout.splitlines() if "engine own" in line),
        )


def stock_weights() -> Path:
    """The GGUF file that Ollama has built."""
    assert STOCK.local
    manifest = ollama_home() / "built" / f"{fingerprint(STOCK.local)}.json"
    layers = json.loads(manifest.read_bytes())["layers"]
    digest: str = next(one["digest"] for one in layers if one["mediaType"].endswith(".model"))
    return ollama_home() / "blobs" / digest.replace(":", "-")


@contextmanager
def llama_server(weights: Path) -> Iterator[str]:
    """On one thread, as Ollama gives each of two models on two cores."""
    port = free_port()
    argv = ["llama-server", "--model", str(weights), "--port", str(port), "--threads", "1"]
    with subprocess.Popen(argv, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            wait_for(lambda: probes.answers(f"http://127.0.0.1:{port}/health"), "llama-server")
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url")
    parser.add_argument("--model", default=STOCK.model)
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--deadline", type=float, default=120)
    args = parser.parse_args()
    if not (args.url or shutil.which("llama-server")):
        sys.exit("llama-server is not on PATH; install llama.cpp, or give --url and --model")

    def passes(name: str, url: str) -> bool:
        trial = try_server(url, args.model, args.turns, args.deadline)
        print(f"{name}: {trial}", flush=True)
        return trial.doctor_status == 0 and "fallback" not in trial.outcomes[-1]

    if args.url:
        sys.exit(not passes(args.model, args.url))
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "council.yaml")).write_text(
            Council(engines={"stock": STOCK}).model_dump_json()
        )
        with local_models(str(file)) as url:
            # Without /v1, as Ollama prints its address.
            on_ollama = passes("Ollama", url.removesuffix("/v1"))
    with llama_server(stock_weights()) as url:
        sys.exit(not (passes("llama.cpp", url) and on_ollama))


if __name__ == "__main__":
    main()
