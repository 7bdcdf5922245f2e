"""A starter board, and a compiled board in a few lines."""

import sys
from pathlib import Path

from ttwcli.board.loader import LoadedBoard, load_board
from ttwcore.board.graph import Graph
from ttwcore.contracts.base import BadInput, Refusal, plain_line
from ttwcore.shipped import data_text


def write_starter(path: Path) -> Path:
    file = path if path.suffix.lower() in (".yaml", ".yml") else path / "board.yaml"
    if file.exists():
        raise Refusal(f"{file} is already there; remove it, or name another file")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(data_text("boards", "starter", "board.yaml"), encoding="utf-8")
        # Notes that are already there are the person's own, and the board will read those.
        if not (notes := file.with_name("notes.md")).exists():
            notes.write_text(data_text("boards", "starter", "notes.md"), encoding="utf-8")
    except OSError as error:
        raise BadInput(f"{file} cannot be written ({error.strerror})") from error
    return file


def load_aloud(file: Path) -> LoadedBoard:
    """Also tells the user of skipped files, and of lines that may have been misread."""
    loaded = load_board(file)
    for warning in loaded.warnings:
        print(f"ttw: {plain_line(warning, 1000)}", file=sys.stderr, flush=True)
    return loaded


def outline(graph: Graph) -> str:
    width = max(map(len, graph.order))
    lines = []
    for node in map(graph.nodes.__getitem__, graph.order):
        needs = [f"{name}{' (deepened)' * (depth > 1)}" for name, depth in node.requires.items()]
        after = f"after {', '.join(needs)}" if needs else "open"
        built = f" -> {', '.join(node.paths)}" if node.paths else ""
        built += f", checked by {plain_line(node.check, 200)}" if node.check else ""
        lines.append(f"  {node.id:{width}}  {node.phase:8}  {after}{built}")
    passages = sum(source.passages.count for source in graph.sources.values())
    counts = f"nodes: {len(graph.nodes)}, sources: {len(graph.sources)}, passages: {passages}"
    return "\n".join([f"{plain_line(graph.name, 80)} compiles ({counts}).", *lines])
