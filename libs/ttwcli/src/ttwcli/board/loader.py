"""Reads a board file and its sources from disk. The server is only ever sent their text."""

import glob
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ttwcore.board.checks import BoardFaults, Fault
from ttwcore.board.compiler import compile_board
from ttwcore.board.graph import Graph
from ttwcore.boards import placeholder_units
from ttwcore.contracts.base import BadInput, plain_line
from ttwcore.contracts.board_file import MAX_SOURCE_BYTES, MAX_SOURCES, BoardFile
from ttwcore.yamlfile import Document, read_text

TEXT_ENDINGS = (".md", ".markdown", ".txt", ".text", ".rst")
PRIVATE_FOLDER = ".ttw"
"""Marks a folder of results, which a glob must not feed back in."""


@dataclass(frozen=True)
class LoadedBoard:
    file: BoardFile
    """With its globs and folders replaced by the files that they hold."""
    sources: dict[str, str]
    graph: Graph

    def body(self) -> dict[str, Any]:
        board = self.file.model_dump(mode="json", exclude_defaults=True)
        return {"board": board, "sources": self.sources}


def load_board(path: Path) -> LoadedBoard:
    document = Document.read(path)
    written = document.validate(BoardFile, lower_keys=True)
    files = _SourceFiles(path.parent)
    faults: list[Fault] = []
    nodes = []
    for index, node in enumerate(written.nodes):
        names: list[str] = []
        for place, pattern in enumerate(node.sources):
            try:
                names += files.read(pattern)
            except BadInput as error:
                faults.append((("nodes", index, "sources", place), str(error)))
        nodes.append(node.model_copy(update={"sources": tuple(dict.fromkeys(names))}))
    file = written.model_copy(update={"nodes": tuple(nodes)})
    try:
        graph, _ = compile_board(file, files.texts, placeholders=placeholder_units())
    except BoardFaults as error:
        faults += error.faults
    if faults:
        raise BadInput("\n".join(document.fault(*fault) for fault in BoardFaults(faults).faults))
    return LoadedBoard(file, files.texts, graph)


class _SourceFiles:
    """The files read so far, by their path from the board file's folder."""

    def __init__(self, folder: Path) -> None:
        self.texts: dict[str, str] = {}
        self._folder = folder
        self._size = 0
        self._found: dict[str, list[str]] = {}

    def read(self, pattern: str) -> list[str]:
        if pattern not in self._found:
            self._found[pattern] = self._matches(pattern.replace("\\", "/"))
        fresh = [name for name in self._found[pattern] if name not in self.texts]
        size = self._size + sum((self._folder / name).stat().st_size for name in fresh)
        if size > MAX_SOURCE_BYTES or len(self.texts) + len(fresh) > MAX_SOURCES:
            raise BadInput(
                f"brings the sources to {len(self.texts) + len(fresh):,} files and {size:,} bytes, "
                f"past the limit of {MAX_SOURCES:,} files and 10 MB; leave some out"
            )
        self._size = size
        for name in fresh:
            self.texts[name] = read_text(self._folder / name, MAX_SOURCE_BYTES)
        return self._found[pattern]

    def _matches(self, pattern: str) -> list[str]:
        if not pattern.isprintable():
            raise BadInput(f"{pattern!r} is not a path")
        pattern = str(Path(pattern).expanduser()) if pattern.startswith("~/") else pattern
        if (self._folder / pattern).is_file():
            return [Path(pattern).as_posix()]
        is_folder = (self._folder / pattern).is_dir()
        wide = f"{glob.escape(pattern)}/**/*" if is_folder else pattern
        # Unlike Path.glob, this takes absolute patterns and leaves hidden files alone.
        found = map(Path, glob.iglob(_any_case(wide), root_dir=self._folder, recursive=True))  # noqa: PTH207
        any_ending = wide.endswith("*")
        names = sorted(
            path.as_posix()
            for path in found
            if (self._folder / path).is_file() and not self._is_a_result(path)
            if not any_ending or path.suffix.lower() in TEXT_ENDINGS
        )
        if not names:
            raise BadInput(
                f"the source {plain_line(pattern, 200)} is missing: no text file matches it "
                f"in {self._folder.resolve()}"
            )
        return names

    def _is_a_result(self, path: Path) -> bool:
        folders = (
            self._folder / folder for folder in path.parents if folder.name not in ("", "..")
        )
        return any((folder / PRIVATE_FOLDER).is_dir() for folder in folders)


def _any_case(pattern: str) -> str:
    """Lets *.md find NOTES.MD."""
    stem, dot, ending = pattern.rpartition(".")
    if not dot or not ending.isalpha():
        return pattern
    return f"{stem}.{''.join(f'[{char.lower()}{char.upper()}]' for char in ending)}"
