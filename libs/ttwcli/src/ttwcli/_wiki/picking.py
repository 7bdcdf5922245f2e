"""Which pages a person's words stand for."""

import difflib
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

from ttwcore.contracts.base import BadInput, plain_line
from ttwcore.contracts.board import BoardView


def whole_of(path: str) -> str:
    """The page that `sources/notes.2` goes on from."""
    return re.sub(r"\.\d+$", "", path)


def picked(asked: Sequence[str], paths: Sequence[str], board: BoardView) -> list[str]:
    """In the wiki's own order, and each with all its parts."""
    wholes = list(dict.fromkeys(map(whole_of, paths)))
    chosen: set[str] = set()
    for words in asked:
        found = _meant(words.strip().replace("\\", "/").strip("/").casefold(), wholes, board)
        if not found:
            raise BadInput(
                f"PAGE: this run has no page {plain_line(words, 80)!r}{_hint(words, wholes)}"
            )
        chosen.update(found)
    return [path for path in paths if whole_of(path) in chosen]


def _meant(words: str, paths: Sequence[str], board: BoardView) -> list[str]:
    """A path, a pattern or a folder; else a node's or unit's name, or a source's file."""
    name = whole_of(words.removesuffix(".md"))
    if found := [path for path in paths if fnmatchcase(path, name) or path.startswith(f"{name}/")]:
        return found
    files = [key for key, source in board.sources.items() if source.name.casefold() == words]
    others = (
        *(f"sources/{key}" for key in files),
        f"nodes/{name}",
        f"units/{name}",
        f"sources/{name}",
    )
    return [path for path in others if path in paths][:1]


def _hint(words: str, paths: Sequence[str]) -> str:
    names = {path.rpartition("/")[2]: path for path in reversed(paths)}
    typed = words.casefold().removesuffix(".md").rpartition("/")[2]
    if near := difflib.get_close_matches(typed, names, 1):
        return f"; did you mean {names[near[0]]}?"
    return f"; it has {plain_line(', '.join(paths), 400)}"
