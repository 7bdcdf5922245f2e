"""A run's pages as the lasting wiki holds them: documents, linked to what else was kept."""

import posixpath
import re
from collections.abc import Collection, Iterator
from urllib.parse import quote

import orjson

from ttwcli._wiki.finding import FoundRun
from ttwcli._wiki.folder import LastingWiki
from ttwcore._board_pages.addresses import Addresses
from ttwcore._board_pages.quoting import bare_title, inline, link
from ttwcore._board_pages.writer import BoardWriter, ShownBoard
from ttwcore.contracts.board import BoardView

FILES = "files/"
_LINK = re.compile(r"\[([^\]\n]*)\]\(([\w./-]+)\.md(#[\w-]+)?\)")


class _KeptAddresses(Addresses):
    is_wiki, files = False, FILES

    def __init__(self, board: BoardView, kept: Collection[str]) -> None:
        self._kept = kept
        self._names = {f"sources/{key}": source.name for key, source in board.sources.items()}

    def page(self, path: str, seen_from: str) -> str | None:
        if path in self._kept:
            return super().page(path, seen_from)
        # The folder's own index stands in for the run's.
        return f"../{super().page(path, seen_from)}" if path == "index" else None

    def name(self, path: str) -> str:
        return self._names.get(path.partition(".")[0]) or super().name(path)


def texts_of(run: FoundRun, kept: Collection[str]) -> dict[str, str]:
    """Every page by path. A link to one that is not in `kept` has become plain words."""
    addresses = _KeptAddresses(run.shown.board, kept)
    pages = {page.path: page.text for page in BoardWriter(run.shown, addresses).pages()}
    return pages | {path: _relinked(path, text, addresses) for path, text in run.chronicle.items()}


def _relinked(path: str, text: str, addresses: Addresses) -> str:
    """The chronicle quotes nobody, so all that looks like a link in it is one."""

    def again(found: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2]))
        address = addresses.page(target, path)
        return f"[{found[1]}]({address}{found[3] or ''})" if address else found[1]

    return _LINK.sub(again, text)


def title_of(text: str) -> str:
    return bare_title(text.partition("\n")[0].replace(":", ","), 120)


def with_origin(shown: ShownBoard, path: str, text: str, day: str) -> str:
    origin = {
        "title": title_of(text),
        "board": bare_title(shown.board.name, 120),
        "run": shown.run,
        "page": path,
        "kept": day,
    }
    lines = (f"{name}: {orjson.dumps(value).decode()}\n" for name, value in origin.items())
    return f"---\n{''.join(lines)}---\n\n{text}"


def built_files(board: BoardView, path: str) -> Iterator[tuple[str, str]]:
    """Those that a node's page links to."""
    node = board.nodes.get(path.removeprefix("nodes/")) if path.startswith("nodes/") else None
    for file in node.artifacts if node else ():
        if file.content is not None:
            yield FILES + file.path, file.content


def index_of(wiki: LastingWiki) -> str:
    lines = ["# Kept pages"]
    for run, shelf in wiki.record.runs.items():
        names = {f"{shelf.folder}/{path}.md": page for path, page in shelf.pages.items()}
        listed = [
            f"- {link(page.title, quote(name))}, kept on {page.day}"
            for name, page in names.items()
            if wiki.holds(name)
        ]
        if listed:
            lines += ["", f"## {inline(shelf.board)}", "", f"From run {run}.", "", *listed]
    return "\n".join([*lines, ""])
