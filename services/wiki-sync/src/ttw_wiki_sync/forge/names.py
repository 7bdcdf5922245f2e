"""What a run and its pages are called in the forge, whose one wiki is flat and shared."""

import re
from collections.abc import Collection
from itertools import count
from pathlib import PurePosixPath
from urllib.parse import quote_plus

from ttw_wiki_sync.forge.markers import fingerprint
from ttwcore._board_pages.quoting import bare_title
from ttwcore.contracts.board import BoardView

# A page is a file in git, named by its escaped title. These keep that within 255 bytes.
PROJECT_BYTES, SUBJECT_BYTES = 72, 90


def _fitted(text: str, room: int) -> str:
    words = bare_title(text, 200).removesuffix("...")
    while len(quote_plus(words)) > room:
        words = words.rpartition(" ")[0] or words[:-1]
    return words.strip(" .,-")


def project_title(board: str, taken: Collection[str]) -> str:
    """The board's name, with a number if another run has it. It opens each page's title."""
    # Its index has no other title, and a forge gives these a meaning.
    others = {title.casefold() for title in (*taken, "Home", "_Sidebar", "_Footer")}
    stem = re.sub(r"\.md$", " md", _fitted(board, PROJECT_BYTES).lstrip("_")) or "Board"
    titles = (f"{stem} {n}" if n > 1 else stem for n in count(1))
    return next(title for title in titles if title.casefold() not in others)


def page_title(project: str, board: BoardView, path: str) -> str:
    """Such as `Choose a flour: Write the recipe (node recipe)`."""
    whole, _, part = path.partition(".")
    kind, _, key = whole.partition("/")
    match kind:
        case "index":
            return project
        case "chronicle" | "chronicles":
            return f"{project}: The chronicle{key and f' (volume {key})'}"
        case "nodes":
            subject, about = _fitted(board.nodes[key].title, SUBJECT_BYTES) or key, f"node {key}"
        case "sources":
            subject, about = _source(board.sources[key].name)
        case _:
            subject, about = key, kind.removesuffix("s")
    return f"{project}: {subject} ({about}{part and f', part {part}'})"


def _source(name: str) -> tuple[str, str]:
    """Only a name that cannot be spelled out needs a mark to tell it from others."""
    file = PurePosixPath(name)
    spelled = " in ".join([file.name, *reversed(file.parent.parts)])
    words = _fitted(spelled, SUBJECT_BYTES + 40)
    is_exact = words == spelled and str(file) == name and " in " not in name
    return words or "Untitled", "source" if is_exact else f"source {fingerprint(name)[:6]}"


def wiki_name(title: str) -> str:
    """As a forge makes an address of a title: spaces become dashes, unless it has one of those."""
    return quote_plus(f"{title}.-" if "-" in title else title.replace(" ", "-"))


def former_name(run: str, path: str) -> str:
    """Where release 0.1 put a page."""
    return f"{run}-{path.replace('-', '~').replace('/', '-')}"


def former_path(run: str, name: str) -> str:
    return name.removeprefix(f"{run}-").replace("-", "/").replace("~", "-")
