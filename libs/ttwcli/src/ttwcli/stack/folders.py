"""Where a stack keeps things, and the lock that gives a data folder to one stack."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.mesh.settings import Settings


def cache_dir() -> Path:
    """Downloads, which every stack of this user shares."""
    chosen = os.environ.get("TTW_CACHE_DIR")
    folder = Path(chosen).expanduser() if chosen else user_cache_path("thousand-token-wood")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(
            f"the cache {folder} cannot be made ({error.strerror}); set TTW_CACHE_DIR to a folder"
        ) from error
    return folder.resolve()


def write_private(path: Path, text: str) -> None:
    """Replaces the file in one step, readable by its owner alone."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    with os.fdopen(handle, "w", encoding="utf-8") as file:
        file.write(text)
    Path(draft).replace(path)


@dataclass(frozen=True)
class DataDir:
    root: Path

    @classmethod
    def of(cls, chosen: Path | None) -> Self:
        """The folder named by the flag, else by TTW_DATA_DIR, else the user's data folder."""
        return cls((chosen or Settings.read().data_dir).expanduser().resolve())

    @property
    def stack_file(self) -> Path:
        return self.root / "stack.json"

    @property
    def logs(self) -> Path:
        return self.root / "logs"

    @property
    def live(self) -> Path:
        """What matters only while a stack runs. Each start empties it."""
        return self.root / ".live"

    @property
    def children_file(self) -> Path:
        return self.live / "children.json"

    @property
    def flag_council(self) -> Path:
        """The council file that is written for `ttw up --url`."""
        return self.live / "council.yaml"

    def scale_file(self, engine: str) -> Path:
        return self.live / "scale" / engine

    @contextlib.contextmanager
    def claim(self) -> Iterator[None]:
        """Holds the folder. The system lets go of the lock however this process ends."""
        lock = self._lock()
        try:
            self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Long enough for a command that is only looking at the lock to let go.
            lock.acquire(timeout=1)
        except Timeout as error:
            raise Refusal(
                f"a stack is already running in {self.root}; stop it with Ctrl-C, "
                "or give this one another --data-dir"
            ) from error
        except OSError as error:
            raise BadInput(
                f"--data-dir: {self.root} cannot be used ({error.strerror}); "
                "give a folder that you can write to"
            ) from error
        try:
            yield
        finally:
            lock.release()

    def is_claimed(self) -> bool:
        if not self.root.is_dir():
            return False
        try:
            with self._lock().acquire(timeout=0.15):
                return False
        except Timeout:
            return True
        except OSError as error:
            raise BadInput(
                f"--data-dir: {self.root} cannot be used ({error.strerror}); "
                "run this as the user who owns it"
            ) from error

    def _lock(self) -> FileLock:
        return FileLock(self.root / "stack.lock")
