"""Fetches, merges and quantises local engines, once. A process of its own, like a download.

Progress goes to standard error, and the reason for a failure to standard output.
"""

import shutil
import sys
from pathlib import Path

from ttwcli.stack.child import StackFault
from ttwcli.stack.folders import cache_dir
from ttwcli.stack.weights import building_alone, fetch_weights, fingerprint, local_engines
from ttwcore.contracts.base import BadInput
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
    """One engine's failure does not keep the others from being built."""
    engines, status = local_engines(load_council(council)), 0
    for name in names:
        try:
            if weights := engines[name].local:
                build(weights)
        except (BadInput, StackFault, OSError) as fault:
            print(f"engines.{name}: {fault}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
