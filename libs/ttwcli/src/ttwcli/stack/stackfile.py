"""stack.json: how other commands find a running stack."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from ttwcli.stack.folders import DataDir
from ttwcore.contracts.base import Refusal

ModelsState = Literal["none", "loading", "ready", "failed"]


class NoStack(Refusal):
    """No stack is ready in the data folder."""


class ForgeAccess(BaseModel):
    url: str
    repo: str
    token: str


class Process(BaseModel):
    name: str
    pid: int


class StackFile(BaseModel):
    api: str
    console: str | None
    wiki: str | None
    operator_token: str
    forge: ForgeAccess | None
    processes: list[Process]

    pid: int
    """Of `ttw up` itself."""
    council: str
    service_token: str
    servers: dict[str, str]
    """The URLs of `nats`, `redis` and, with local models, `ollama`, whatever serves them."""
    workers: dict[str, int]
    """How many workers each engine should have."""
    services: list[str]
    """The services that should be running."""
    models: ModelsState = "none"
    models_fault: str | None = None
    console_url: str | None = None
    """The console as browsers reach it, where a proxy stands before it."""

    def pids(self, name: str) -> list[int]:
        return [process.pid for process in self.processes if process.name == name]


def read_stack(data_dir: Path | None) -> StackFile:
    """The stack that runs in `data_dir` (None: TTW_DATA_DIR, or the default). Raises NoStack."""
    folder = DataDir.of(data_dir)
    if not folder.is_claimed():
        raise NoStack(
            f"no stack is running in {folder.root}; start one with `ttw up`, "
            "or name its folder with --data-dir"
        )
    try:
        return StackFile.model_validate_json(folder.stack_file.read_bytes())
    except (FileNotFoundError, ValidationError) as error:
        raise NoStack(
            f"the stack in {folder.root} is starting or stopping; wait until `ttw up` is ready"
        ) from error
