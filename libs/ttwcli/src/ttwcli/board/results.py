"""The folder of results, and what it remembers of the run that filled it."""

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
    board: str = ""
    """A hash of the board and sources that the run was made from."""
    mirrored: bool = False
    files: dict[str, str] = {}
    """A hash of each file as it was written, to tell a person's edits from our own."""
    written: dict[str, str] = {}
    """For each node, the run and revision that its files were written from."""


class _ResultAddresses(Addresses):
    """The folder holds an index, and a page for each node that has been worked."""

    is_wiki = False

    def __init__(self, view: BoardView) -> None:
        self._pages = {f"{NODES}/{name}" for name, node in view.nodes.items() if node.depth}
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
        paths = [f"{NODES}/{name}.md", *([node.artifact.path] if node.artifact else [])]
        same = self.progress.written.get(name) == f"{self.progress.run}:{node.revision}"
        return same and all((self.folder / path).exists() for path in paths)

    def write_node(self, view: BoardView, name: str) -> None:
        """`view` must hold this node's texts."""
        node = view.nodes[name]
        (page,) = self._writer(view).nodes([name])
        self._write_page(page)
        if node.artifact and node.artifact.content is not None:
            self.write(node.artifact.path, node.artifact.content)
        self.progress.written[name] = f"{self.progress.run}:{node.revision}"
        self.save_progress()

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


def _as_saved(path: Path) -> str:
    return path.read_bytes().decode(errors="replace")


def standing(node: NodeView) -> str:
    if node.failure:
        return f"{node.status}; failed: {node.failure}"
    if node.dispute:
        return f"disputed: {plain_line(node.dispute, 200)}"
    if node.missing:
        return f"locked; needs {', '.join(node.missing)}"
    return f"{node.status}{', on instinct' if node.instinct else ''}"
