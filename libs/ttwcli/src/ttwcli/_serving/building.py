"""Fetches, merges and quantises local engines, once. A process of its own, like a download.

Progress goes to standard error, and the reason for a failure to standard output.
"""

import shutil
import sys
from pathlib import Path

from ttwcli.stack.folders import cache_dir
from ttwcli.stack.weights import building_alone, fetch_weights, fingerprint, for_each, local_engines
from ttwcore.engines.council import LocalWeights, load_council

LAYOUT = 1
"""Raised when `graph` comes to write something else."""
KEPT = ("config.json", "tokenizer.json", "tokenizer_config.json")


def built_folder(weights: LocalWeights) -> Path:
    """It exists only once it is whole."""
    return cache_dir() / "onnx" / f"{fingerprint(weights)}-{LAYOUT}"


def build(weights: LocalWeights) -> Path:
    folder = built_folder(weights)
    if folder.exists():
        return folder
    from ttwcli._serving.graph import write_graph

    folder.parent.mkdir(parents=True, exist_ok=True)
    with building_alone(folder.parent):
        source, draft = folder.parent / "import", folder.parent / "import" / "draft"
        try:
            if not folder.exists():
                fetch_weights(weights, source)
                draft.mkdir()
                write_graph(source, draft, weights.quantize)
                for name in KEPT:
                    shutil.copyfile(source / name, draft / name)
                draft.rename(folder)
        finally:
            shutil.rmtree(source, ignore_errors=True)
    return folder


def main(council: str, *names: str) -> int:
    engines = local_engines(load_council(council))
    return for_each({name: engines[name] for name in names}, lambda _, weights: build(weights))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
