"""The wiki's folder, and the stamps that say how far each run has been written."""

import contextlib
import hashlib
import shutil
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from ttw_wiki_sync.runs import RUN_ID
from ttwcore import _board_pages
from ttwcore._board_pages.writer import WikiPage


def _holds(file: Path, content: bytes) -> bool:
    try:
        return file.read_bytes() == content
    except FileNotFoundError:
        return False


def _replace(file: Path, content: bytes) -> None:
    """In one step, so that a reader never sees half a page."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".{file.name}.draft")
    draft.write_bytes(content)
    draft.replace(file)


def _run_ids(folder: Path) -> list[str]:
    return sorted(one.name for one in folder.glob("*") if RUN_ID.fullmatch(one.name))


class WikiFolder:
    def __init__(self, root: Path) -> None:
        self._root = root / "runtime"

    def holds(self, run: str, path: str = "index") -> bool:
        return (self._root / run / f"{path}.md").is_file()

    def runs(self) -> list[str]:
        return _run_ids(self._root)

    def write(
        self, run: str, pages: Mapping[str, WikiPage], before: Mapping[str, WikiPage]
    ) -> None:
        """Writes what differs from `before`, or without it what differs from the disk."""
        folder = self._root / run
        files = {path: folder / f"{path}.md" for path in pages if pages[path] != before.get(path)}
        for path, file in files.items():
            if ".." in file.relative_to(folder).parts:
                raise ValueError(f"the page {path!r} would leave its run's folder")
            content = pages[path].text.encode()
            if path in before or not _holds(file, content):
                _replace(file, content)
        if before:
            stale = {folder / f"{path}.md" for path in before.keys() - pages.keys()}
        else:
            stale = {*folder.rglob("*.md"), *folder.rglob(".*.draft")} - {*files.values()}
        for file in stale:
            file.unlink(missing_ok=True)

    def remove(self, run: str) -> None:
        with contextlib.suppress(FileNotFoundError):
            shutil.rmtree(self._root / run)


@cache
def _edition() -> str:
    """Changes with the templates, so that an upgrade writes old runs again."""
    folders = (Path(module).parent for module in (__file__, _board_pages.__file__))
    templates = [file for folder in folders for file in sorted(folder.rglob("*.md.j2"))]
    return hashlib.sha256(b"".join(file.read_bytes() for file in templates)).hexdigest()[:16]


class Stamps:
    """They only spare work at a start: a run with no stamp is compared in full."""

    def __init__(self, folder: Path, destination: str = "") -> None:
        self._folder, self._destination = folder, destination

    def _stamp(self, version: int) -> bytes:
        return f"{version} {_edition()} {self._destination}".encode()

    def is_at(self, run: str, version: int) -> bool:
        return _holds(self._folder / run, self._stamp(version))

    def set(self, run: str, version: int) -> None:
        _replace(self._folder / run, self._stamp(version))

    def owe(self, run: str) -> None:
        """Records that the run exists, before its notice is acknowledged."""
        if not (self._folder / run).exists():
            self.set(run, 0)

    def remove(self, run: str) -> None:
        (self._folder / run).unlink(missing_ok=True)

    def runs(self) -> list[str]:
        return _run_ids(self._folder)
