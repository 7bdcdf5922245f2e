"""Finds the run that a person means, also in a stack that has stopped, and reads it."""

from dataclasses import dataclass
from pathlib import Path

from ttwcli.board.results import SavedProgress
from ttwcli.runs.operator import operator_client
from ttwcli.stack.background import stack_to_read
from ttwcli.stack.folders import DataDir
from ttwcli.stack.stackfile import StackFile
from ttwcore._board_folder.source_files import PRIVATE_FOLDER
from ttwcore._board_pages.writer import ShownBoard
from ttwcore.client import Client, NotFound, Unreachable
from ttwcore.contracts.base import BadInput, plain_line


@dataclass(frozen=True)
class FoundRun:
    shown: ShownBoard
    chronicle: dict[str, str]
    """A story's pages by path, as the wiki serves them."""


def read_run(named: str, data_dir: Path | None) -> FoundRun:
    run, folder = _locate(named, data_dir)
    missing = BadInput(
        f"RUN: the stack in {folder.root} has no run {run}; name its folder with --data-dir, "
        "or give a board's folder of results as RUN"
    )
    if not (folder.is_claimed() or folder.logs.is_dir()):
        raise missing
    with stack_to_read(folder.root, "wiki-sync") as stack, operator_client(stack) as client:
        try:
            shown = ShownBoard(run, client.view(run).scenario, "patron", client.board(run))
        except NotFound:
            raise missing from None
        return FoundRun(shown, _chronicle(stack, run) if shown.has_turns else {})


def _locate(named: str, data_dir: Path | None) -> tuple[str, DataDir]:
    """`ttw board run` keeps a run's stack among its results, unless it was given another."""
    given = Path(named)
    for results in (given, given / "out", *([given.parent / "out"] if given.is_file() else [])):
        if found := _run_in(results):
            return found[0], DataDir.of(data_dir) if data_dir else found[1]
    if not (named.isascii() and named.isalnum()):
        raise BadInput(
            f"RUN: {plain_line(named, 200)!r} is neither a run's id nor a folder that "
            "`ttw board run` has written"
        )
    nearby = map(_run_in, [] if data_dir else [Path(), Path("out")])
    here = (found for found in nearby if found and found[0] == named.lower())
    return next(here, (named.lower(), DataDir.of(data_dir)))


def _run_in(results: Path) -> tuple[str, DataDir] | None:
    try:
        saved = SavedProgress.model_validate_json(
            (results / PRIVATE_FOLDER / "run.json").read_bytes()
        )
    except (OSError, ValueError):
        return None
    folder = DataDir.of(saved.data_dir or results / PRIVATE_FOLDER / "stack")
    return (saved.run, folder) if saved.run else None


def _chronicle(stack: StackFile, run: str) -> dict[str, str]:
    pages: dict[str, str] = {}
    if stack.wiki is None:
        return pages
    with Client(stack.wiki, stack.operator_token) as wiki:
        path = "chronicle"
        try:
            while (answer := wiki.request("GET", f"/runtime/{run}/{path}.md")).is_success:
                pages[path] = answer.text
                path = f"chronicles/{len(pages)}"
        except Unreachable as error:
            raise BadInput("the stack's wiki does not answer; run `ttw doctor`") from error
    return pages
