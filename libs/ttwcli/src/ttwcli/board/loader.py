"""Reads a board file and its sources from disk. The server is only ever sent their text."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ttwcore._board_folder.reading import read_folder
from ttwcore._board_folder.source_files import PRIVATE_FOLDER
from ttwcore.board.checks import BoardFaults, Fault
from ttwcore.board.compiler import compile_board
from ttwcore.board.graph import Graph
from ttwcore.boards import placeholder_units
from ttwcore.contracts.base import BadInput
from ttwcore.contracts.board_file import BoardFile

__all__ = ["PRIVATE_FOLDER", "LoadedBoard", "load_board"]


@dataclass(frozen=True)
class LoadedBoard:
    file: BoardFile
    """With its globs and folders replaced by the files that they hold."""
    sources: dict[str, str]
    graph: Graph
    warnings: tuple[str, ...] = ()
    """For the user: each file that was skipped and why, and lines that may have been misread."""

    def body(self) -> dict[str, Any]:
        board = self.file.model_dump(mode="json", exclude_defaults=True)
        return {"board": board, "sources": self.sources}


def load_board(path: Path) -> LoadedBoard:
    read = read_folder(path)
    faults: list[Fault] = list(read.faults)
    try:
        graph, _ = compile_board(read.file, read.sources, placeholders=placeholder_units())
    except BoardFaults as error:
        faults += error.faults
    if faults:
        lines = (read.document.fault(*fault) for fault in BoardFaults(faults).faults)
        raise BadInput("\n".join(lines))
    return LoadedBoard(read.file, read.sources, graph, read.warnings)
