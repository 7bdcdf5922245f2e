"""The weights of a local engine, as a folder that Ollama can import."""

import hashlib
import os
import shutil
from pathlib import Path

from ttwcore.contracts.base import BadInput
from ttwcore.engines.council import Council, Engine, LocalWeights
from ttwcore.shipped import data_path

# What Ollama reads. A repository may also hold ONNX files and training logs, many times the size.
WANTED = ["*.safetensors", "*.json", "tokenizer.model", "merges.txt"]


def local_engines(council: Council) -> dict[str, Engine]:
    """The engines that this machine serves: those with weights and no address."""
    return {
        name: engine
        for name, engine in council.engines.items()
        if engine.local and not engine.url and not os.environ.get(engine.url_env or "")
    }


def adapter_folder(adapter: str) -> Path:
    """A shipped adapter by name, or the user's folder."""
    for folder in (Path(str(data_path("adapters", adapter))), Path(adapter).expanduser()):
        if folder.is_dir():
            return folder
    raise BadInput(f"adapter: {adapter!r} is neither a folder nor an adapter that ships")


def fingerprint(weights: LocalWeights) -> str:
    """Changes with the repository, the quantisation and the adapter's bytes."""
    digest = hashlib.sha256(f"{weights.repo}\n{weights.quantize.lower()}\n".encode())
    if weights.adapter:
        for file in sorted(adapter_folder(weights.adapter).glob("adapter_*")):
            if file.is_file():
                digest.update(file.name.encode() + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:16]


def prepare_weights(weights: LocalWeights, folder: Path) -> None:
    """Fills `folder`. Its files may be hard links into the hub's cache: replace, never edit."""
    from huggingface_hub import snapshot_download

    from ttwcli.stack.merging import Lora
    from ttwlab.training.adapter import check_format

    lora = None
    if weights.adapter:
        check_format(adapter_folder(weights.adapter))
        lora = Lora.read(adapter_folder(weights.adapter))
    snapshot = snapshot_download(weights.repo, allow_patterns=WANTED, ignore_patterns=["*/*"])
    # Ollama refuses symbolic links that leave the folder, and a snapshot is made of those.
    for file in (file for pattern in WANTED for file in Path(snapshot).glob(pattern)):
        try:
            (folder / file.name).hardlink_to(file.resolve())
        except OSError:
            shutil.copyfile(file, folder / file.name)
    if not any(folder.glob("*.safetensors")):
        raise BadInput(f"repo: {weights.repo} holds no safetensors weights; name one that does")
    if lora:
        lora.merge_into(folder)
