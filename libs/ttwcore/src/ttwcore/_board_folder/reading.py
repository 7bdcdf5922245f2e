"""Reads a board file and its sources. It does not compile them, so the console may use it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ttwcore._board_folder.source_files import SourceFiles, leads_outside
from ttwcore.contracts.base import BadInput, plain_line
from ttwcore.contracts.board_file import BoardFile
from ttwcore.yamlfile import Document, read_text

SourceFault = tuple[tuple[int | str, ...], str]


@dataclass(frozen=True)
class BoardFolder:
    document: Document
    file: BoardFile
    """With its globs and folders replaced by the files that they hold."""
    sources: dict[str, str]
    faults: list[SourceFault]
    """Each source that is missing or cannot be read, as arguments for `document.fault`."""
    warnings: tuple[str, ...]
    """Each file that was skipped and why, and each line that may have been misread."""

    def body(self) -> dict[str, Any]:
        board = self.file.model_dump(mode="json", exclude_defaults=True)
        return {"board": board, "sources": self.sources}


def read_folder(board: Path) -> BoardFolder:
    return _read(Document.parse(read_text(board), str(board)), SourceFiles(board))


def read_upload(board: str, files: Mapping[str, bytes]) -> BoardFolder:
    """`board` is one of `files`, whose names are relative paths. Nothing else can be read."""
    document = Document.from_bytes(files[board], plain_line(board, 200))
    with TemporaryDirectory(prefix="ttw-upload-") as folder:
        for name, data in files.items():
            if leads_outside(name):
                raise BadInput(f"{plain_line(name, 200)}: is not a path inside the upload")
            path = Path(folder, name)
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
            except (OSError, ValueError) as error:
                raise BadInput(f"{plain_line(name, 200)}: cannot be a file's name") from error
        return _read(document, SourceFiles(Path(folder, board), upload=Path(folder)))


def _read(document: Document, files: SourceFiles) -> BoardFolder:
    try:
        written = document.validate(BoardFile, lower_keys=True)
    except BadInput as error:
        # A comment that swallowed a value is often why a field is missing.
        raise BadInput("\n".join((str(error), *document.warnings))) from error
    faults: list[SourceFault] = []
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
    return BoardFolder(document, file, files.texts, faults, (*document.warnings, *files.warnings()))
