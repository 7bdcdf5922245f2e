"""The weights of a local engine, as a folder that a model server can import."""

import contextlib
import hashlib
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from ttwcli.stack.child import StackFault
from ttwcli.stack.supervisor import announce
from ttwcore.contracts.base import BadInput, plain_line
from ttwcore.engines.council import Council, Engine, LocalWeights, find_adapter

# What a server reads. A repository may also hold ONNX files and training logs, many times the size.
WANTED = ["*.safetensors", "*.json", "tokenizer.model", "merges.txt"]


def local_engines(council: Council) -> dict[str, Engine]:
    return {name: engine for name, engine in council.engines.items() if engine.is_served_here}


def adapter_folder(adapter: str) -> Path:
    if folder := find_adapter(adapter):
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


def fetch_weights(weights: LocalWeights, folder: Path) -> None:
    """`prepare_weights` in a fresh folder, with word of it in the terminal."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    announce(f"Fetching {weights.repo} (once).")
    try:
        prepare_weights(weights, folder)
    except BadInput:
        raise
    except Exception as error:  # the hub's client raises those of its HTTP library too
        raise StackFault(
            f"{weights.repo} could not be fetched ({plain_line(str(error), 200)}); check the "
            "name and the network, and set HF_TOKEN if the model is gated"
        ) from error
    announce(f"Converting {weights.repo} to {weights.quantize} (once).")


@contextlib.contextmanager
def building_alone(home: Path) -> Iterator[None]:
    lock = FileLock(home / "build.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        announce("Waiting for another stack that is building a model.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def for_each(engines: dict[str, Engine], ready: Callable[[Engine, LocalWeights], object]) -> int:
    """Gives an exit status. One engine's failure is printed, and does not hold up the others."""
    status = 0
    for name, engine in engines.items():
        try:
            if engine.local:
                ready(engine, engine.local)
        except (BadInput, StackFault, OSError) as fault:
            print(f"engines.{name}: {fault}")
            status = 1
    return status


def threads_each(models: int) -> int:
    """A share of the cores for each model, since they all work at once."""
    cores = psutil.cpu_count(logical=False) or 1
    if hasattr(psutil.Process, "cpu_affinity"):
        cores = min(cores, len(psutil.Process().cpu_affinity() or range(cores)))
    return max(1, cores // models)
