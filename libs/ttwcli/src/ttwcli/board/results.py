"""The folder of results, and what it remembers of the run that filled it."""

import os
from collections.abc import Callable
from pathlib import Path

from pydantic import BaseModel, ValidationError

from ttwcli.board.loader import PRIVATE_FOLDER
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
        self.write(f"{NODES}/{name}.md", _page(view, name))
        if node.artifact and node.artifact.content is not None:
            self.write(node.artifact.path, node.artifact.content)
        self.progress.written[name] = f"{self.progress.run}:{node.revision}"
        self.save_progress()

    def write_index(self, view: BoardView) -> None:
        rows = [
            f"| {f'[{name}]({NODES}/{name}.md)' if node.depth else name} | {node.phase} "
            f"| {standing(node).replace('|', '/')} |"
            for name, node in view.nodes.items()
        ]
        table = ["| Node | Phase | Status |", "|---|---|---|", *rows]
        decided = [f"- {one.node}: {one.choice}" for one in view.decisions]
        lines = [
            f"# {view.name}",
            "",
            *table,
            *(["", "## Decisions", "", *decided] * bool(decided)),
        ]
        self.write(INDEX, "\n".join(lines) + "\n")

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


def _page(view: BoardView, name: str) -> str:
    node = view.nodes[name]
    parts = [f"# {name}", f"Task ({node.phase}, by {node.worked_by}): {node.task}"]
    findings = view.node_output[name].findings
    parts += (f"> {note}" for note in node.notes if node.artifact or note not in findings)
    if node.artifact:
        parts.append(f"Built [{node.artifact.path}](<../{node.artifact.path}>).")
    else:
        parts.append(findings)
    for decision in (one for one in view.decisions if one.node == name and one.rejected):
        parts.append(f"Rejected: {', '.join(decision.rejected)}.")
    read = [f"- {view.sources[key].name}" for key in node.sources]
    for edge in node.context:
        counts = view.curation.get(name, {}).get(edge.origin)
        how = f"{counts.kept} passages kept, {counts.dropped} dropped" if counts else edge.method
        read.append(f"- [{edge.origin}]({edge.origin}.md): {how}")
    if node.pulled_full:
        read.append("- The full research was pulled.")
    return "\n\n".join([*parts, *(["## Read", "\n".join(read)] if read else [])]) + "\n"
