"""`ttw wiki keep`: picks pages of a run, and writes them into the lasting wiki."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from ttwcli._wiki.finding import FoundRun, read_run
from ttwcli._wiki.folder import INDEX, Kept, KeptPage, LastingWiki
from ttwcli._wiki.pages import built_files, index_of, texts_of, title_of, with_origin
from ttwcli._wiki.picking import picked
from ttwcore.contracts.base import BadInput, Refusal, plain_line


def keep_pages(named: str, asked: Sequence[str], into: Path, data_dir: Path | None) -> None:
    if into.exists() and not into.is_dir():
        raise BadInput(f"--into: {into} is a file; name a folder")
    wiki = LastingWiki(into)
    for line in keep(read_run(named, data_dir), asked, wiki):
        print(plain_line(line, 2000))


def keep(run: FoundRun, asked: Sequence[str], wiki: LastingWiki) -> list[str]:
    """Gives what to tell the person."""
    board = run.shown.board
    finished = [f"nodes/{name}" for name, node in board.nodes.items() if node.done]
    if not (asked or finished or run.chronicle):
        raise Refusal(f"run {run.shown.run} has no finished node yet; name the pages to keep")
    paths = picked(asked or [*finished, *run.chronicle], list(texts_of(run, ())), board)
    doubtful = [name for name, node in board.nodes.items() if node.depth and not node.done]
    said = [
        f"{name} needs to be worked again, so its page was left out. Name it to keep it anyway."
        for name in doubtful
        if not asked
    ]
    try:
        outcomes = dict(_write(run, paths, wiki))
        outcomes[INDEX] = wiki.write(INDEX, index_of(wiki))
    finally:
        wiki.save()
    for name, outcome in outcomes.items():
        if outcome == "theirs":
            said.append(
                f"{wiki.root / name} holds edits of yours, and is left as it is. "
                "For the run's version, move it away and keep the page again."
            )
    folder = wiki.shelf(run.shown.run, board.name).folder
    tally = Counter(outcomes[f"{folder}/{path}.md"] for path in paths)
    words = {"written": "written", "unchanged": "unchanged", "theirs": "left as yours"}
    counts = ", ".join(f"{number} {words[outcome]}" for outcome, number in tally.items())
    return [*said, f"Pages in {wiki.root / folder}: {counts}."]


def _write(run: FoundRun, paths: Sequence[str], wiki: LastingWiki) -> Iterator[tuple[str, Kept]]:
    shown, today = run.shown, datetime.now(UTC).astimezone().date().isoformat()
    shelf = wiki.shelf(shown.run, shown.board.name)
    earlier = [path for path in shelf.pages if wiki.holds(f"{shelf.folder}/{path}.md")]
    texts = texts_of(run, {*paths, *earlier})
    for path in paths:
        name, text = f"{shelf.folder}/{path}.md", texts[path]
        day = shelf.pages[path].day if path in shelf.pages else today
        if not wiki.is_as_written(name, with_origin(shown, path, text, day)):
            day = today
        outcome = wiki.write(name, with_origin(shown, path, text, day))
        if outcome != "theirs" or path not in shelf.pages:
            shelf.pages[path] = KeptPage(title=title_of(text), day=day)
        yield name, outcome
        for file, content in built_files(shown.board, path):
            yield f"{shelf.folder}/{file}", wiki.write(f"{shelf.folder}/{file}", content)
