"""The lasting wiki's folder. It writes over a file only if that is still as it was written."""

import os
import re
import unicodedata
from itertools import count
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from ttwcore.contracts.base import BadInput, text_ref

RECORD = ".ttw-kept.json"
INDEX = "index.md"
Kept = Literal["written", "unchanged", "theirs"]


class KeptPage(BaseModel):
    title: str
    day: str


class KeptRun(BaseModel):
    board: str
    folder: str
    pages: dict[str, KeptPage] = {}


class KeptRecord(BaseModel):
    runs: dict[str, KeptRun] = {}
    files: dict[str, str] = {}
    """A hash of each file as it was written, by which a person's edits show."""


def _hash(text: str) -> str:
    """A checkout or an editor may change a file's line ends and mark, which is no edit."""
    return text_ref(text.removeprefix("\ufeff").replace("\r\n", "\n"))


class LastingWiki:
    def __init__(self, root: Path) -> None:
        self.root = root
        try:
            self.record = KeptRecord.model_validate_json((root / RECORD).read_text("utf-8-sig"))
        except FileNotFoundError:
            self.record = KeptRecord()
        except OSError as error:
            raise BadInput(f"--into: {root} cannot be read ({error.strerror})") from error
        except (ValidationError, UnicodeError) as error:
            raise BadInput(
                f"{root / RECORD} is damaged; restore it, or delete it to have every page there "
                "count as your own"
            ) from error

    def shelf(self, run: str, board: str) -> KeptRun:
        """Each run has a folder of its own, named after its board."""
        if run not in self.record.runs:
            kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in board.lower())
            stem = re.sub(" +", "-", "".join(kept).strip()[:60].strip()) or "board"
            taken = {one.folder for one in self.record.runs.values()}
            names = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
            free = next(one for one in names if one not in taken and not self.holds(one))
            self.record.runs[run] = KeptRun(board=board, folder=free)
        self.record.runs[run].board = board
        return self.record.runs[run]

    def holds(self, name: str) -> bool:
        return os.path.lexists(self.root / name)

    def is_as_written(self, name: str, text: str) -> bool:
        return self.holds(name) and self.record.files.get(name) == _hash(text)

    def write(self, name: str, text: str) -> Kept:
        path = self.root / name
        if not path.resolve().is_relative_to(self.root.resolve()):
            raise BadInput(f"{path} leads out of {self.root}; remove the link")
        try:
            if self.holds(name):
                there = _hash(path.read_bytes().decode(errors="replace")) if path.is_file() else ""
                if there == _hash(text):
                    self.record.files[name] = there
                    return "unchanged"
                if there != self.record.files.get(name):
                    return "theirs"
            self._replace(path, text)
        except OSError as error:
            raise BadInput(f"--into: {path} cannot be written ({error.strerror})") from error
        self.record.files[name] = _hash(text)
        return "written"

    def save(self) -> None:
        try:
            self._replace(self.root / RECORD, f"{self.record.model_dump_json(indent=1)}\n")
        except OSError as error:
            raise BadInput(f"--into: {self.root} cannot be written ({error.strerror})") from error

    def _replace(self, path: Path, text: str) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".draft-{os.getpid()}")
        draft.write_bytes(text.encode())
        draft.replace(path)
