"""The folder of results, and what it remembers of the run that filled it."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path

from pydantic import BaseModel, ValidationError

from ttwcli.board.loader import PRIVATE_FOLDER
from ttwcore._board_pages.addresses import Addresses
from ttwcore._board_pages.writer import BoardWriter, ShownBoard, WikiPage
from ttwcore.contracts.base import BadInput, plain_line, text_ref
from ttwcore.contracts.board import BoardView, NodeView

INDEX, NODES = "index.md", "nodes"


class SavedProgress(BaseModel):
    run: str | None = None
    token: str = ""
    data_dir: Path | None = None
    mirrored: bool = False
    files: dict[str, str] = {}
    """A hash of each file as it was written, to tell a person's edits from our own."""
    written: dict[str, str] = {}
    """For each node, the run and revision that its files were written from."""
    allowed: list[str] = []
    """A hash of each check command that the user has agreed to, with this folder."""


class _ResultAddresses(Addresses):
    """The folder holds an index, and a page for each node that has been worked."""

    is_wiki = False

    def __init__(self, view: BoardView) -> None:
        self._pages = {f"{NODES}/{name}" for name, node in view.nodes.items() if node.worked_by}
        self._files = {f"sources/{key}": source.name for key, source in view.sources.items()}

    def page(self, path: str, seen_from: str) -> str | None:
        return super().page(path, seen_from) if path == "index" or path in self._pages else None

    def name(self, path: str) -> str:
        return self._files.get(path) or super().name(path)


class Results:
    def __init__(self, folder: Path, say: Callable[[str], None]) -> None:
        self.folder, self.private = folder, folder / PRIVATE_FOLDER
        self._say = say
        try:
            self.private.mkdir(mode=0o700, parents=True, exist_ok=True)
            # It holds the run's token, and may hold a whole stack.
            (self.private / ".gitignore").write_text("*\n")
        except OSError as error:
            raise BadInput(f"--out: {folder} cannot be written ({error.strerror})") from error
        try:
            self.progress = SavedProgress.model_validate_json(
                (self.private / "run.json").read_bytes()
            )
        except (FileNotFoundError, ValidationError):
            self.progress = SavedProgress()

    def save_progress(self) -> None:
        self._replace(self.private / "run.json", self.progress.model_dump_json())

    def is_current(self, name: str, node: NodeView) -> bool:
        same = self.progress.written.get(name) == self._version(node)
        return same and all((self.folder / path).exists() for path in _paths(name, node))

    def write_node(self, view: BoardView, name: str) -> None:
        """`view` must hold this node's texts."""
        node = view.nodes[name]
        (page,) = self._writer(view).nodes([name])
        self._write_page(page)
        for file in node.artifacts:
            if file.content is not None:
                self.write(file.path, file.content)
        self.progress.written[name] = self._version(node)
        self.save_progress()

    def edits_to(self, node: NodeView) -> dict[str, str]:
        """The node's files that the user has changed here."""
        edits = {}
        for file in node.artifacts:
            with contextlib.suppress(OSError, UnicodeDecodeError):
                text = (self.folder / file.path).read_bytes().decode()
                if text_ref(text) != self.progress.files.get(file.path):
                    edits[file.path] = text
        return edits

    def clear_away(self, before: BoardView, after: BoardView) -> None:
        """Moves out the files that the board no longer makes, unless the user has edited them."""
        made = {path for name, node in before.nodes.items() for path in _paths(name, node)}
        made -= {f"{NODES}/{name}.md" for name in after.nodes}
        made -= {file.path for node in after.nodes.values() for file in node.artifacts}
        for name in sorted(made):
            path, ours = self.folder / name, self.progress.files.pop(name, None)
            if path.is_file() and text_ref(text := _as_saved(path)) == ours:
                self._replace(kept := self.private / "removed" / name, text)
                path.unlink()
                self._say(f"The board no longer makes {name}, so it was moved to {kept}.")
        self.save_progress()

    def _version(self, node: NodeView) -> str:
        return f"{self.progress.run}:{node.revision}:{node.stale}:{node.title}"

    def write_index(self, view: BoardView) -> None:
        self._write_page(self._writer(view).index())

    def _writer(self, view: BoardView) -> BoardWriter:
        shown = ShownBoard(self.progress.run or "", "workshop", "patron", view)
        return BoardWriter(shown, _ResultAddresses(view))

    def _write_page(self, page: WikiPage) -> None:
        self.write(f"{page.path}.md", page.text)

    def write(self, name: str, text: str) -> None:
        path = self.folder / name
        if not path.resolve().is_relative_to(self.folder.resolve()):
            raise BadInput(f"{path} leads out of {self.folder} through a link; remove the link")
        ref, ours = text_ref(text), self.progress.files.get(name)
        if path.exists() and ref == ours:
            return
        if path.is_file() and text_ref(_as_saved(path)) not in (ours, ref):
            copies = (path.with_name(f"{path.name}.yours{n or ''}") for n in range(10_000))
            kept = path.rename(next(copy for copy in copies if not copy.exists()))
            self._say(f"{path} held edits of yours, which are now in {kept.name}.")
        self._replace(path, text)
        self.progress.files[name] = ref
        self.save_progress()

    def _replace(self, path: Path, text: str) -> None:
        draft = self.private / f"draft-{os.getpid()}"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(text.encode())
            draft.replace(path)
        except OSError as error:
            raise BadInput(f"{path} cannot be written ({error.strerror})") from error


def _paths(name: str, node: NodeView) -> list[str]:
    return [f"{NODES}/{name}.md", *(file.path for file in node.artifacts if file.ref)]


def _as_saved(path: Path) -> str:
    return path.read_bytes().decode(errors="replace")


def standing(node: NodeView) -> str:
    if node.failure:
        return f"{node.status}; failed: {node.failure}"
    if node.dispute:
        return f"disputed: {plain_line(node.dispute, 200)}"
    if node.stale:
        return f"stale: {node.stale}"
    if node.missing:
        return f"locked; needs {', '.join(node.missing)}"
    return f"{node.status}{', on instinct' if node.instinct else ''}"
