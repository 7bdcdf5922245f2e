import json
from pathlib import Path

import pytest

from testbed.stack import ttw
from ttwcli.board.loader import load_board
from ttwcli.board.results import Results
from ttwcli.board.starter import write_starter
from ttwcore.contracts.base import BadInput, Refusal


@pytest.fixture
def file(tmp_path):
    return write_starter(tmp_path)


def change(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))
    return next(
        n for n, line in enumerate(file.read_text().splitlines(), 1) if new.split("\n")[-1] in line
    )


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("requires: [choose]", "requires: [store]", "cycle"),
        ("requires: [choose]", "requires: [chose]", "unknown node chose"),
        ("at: [3, 0]", "at: [1,  0]", "shares the hex"),
        ("phase: build", "phase: build\n    phase:  design", "duplicate key"),
        ("[notes.md]", "[nodes.md]", "the source nodes.md is missing"),
        ("src/store.js", "../store.js", "unsafe"),
        ("phase: build", "phase: built", "phase"),
    ],
)
def test_a_fault_names_its_line(file, old, new, fault):
    line = change(file, old, new)
    with pytest.raises(BadInput, match=rf"board.yaml:{line}: .*{fault}"):
        load_board(file)


def test_a_file_saved_on_windows_is_the_same_board(file):
    plain = load_board(file).graph
    change(file, "phase: research", "Phase: Research")
    for path in (file, file.with_name("notes.md")):
        path.write_bytes(path.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_board(file).graph == plain


@pytest.mark.parametrize("pattern", ["docs", "docs/**/*", "docs/**/*.md"])
def test_a_glob_takes_text_files_and_never_results(file, pattern):
    for name in ("a.md", "deep/B.MD", "logo.png", ".hidden/c.md", "out/index.md", "out/.ttw/x"):
        (path := file.parent / "docs" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text("Text.")
    change(file, "[notes.md]", f"['{pattern}']")
    loaded = load_board(file)
    assert list(loaded.sources) == ["docs/a.md", "docs/deep/B.MD"]
    assert "skipped docs/out/: it holds a board's results" in loaded.warnings


def test_sources_past_the_limit_are_refused_unread(file):
    with file.with_name("notes.md").open("wb") as notes:
        notes.truncate(10**10)
    with pytest.raises(BadInput, match=r"board.yaml:\d+: .*10 MB"):
        load_board(file)


def test_init_overwrites_nothing(file):
    with pytest.raises(Refusal, match="already there"):
        write_starter(file.parent)


def test_the_shipped_example_compiles():
    example = Path(__file__).parents[3] / "examples/job-queue/board.yaml"
    graph = json.loads(ttw("board", "check", example, "--json").stdout)
    assert len(graph["sources"]) == 4 and graph["order"][-1] == "runbook"


def test_a_result_is_never_written_through_a_link(tmp_path):
    results = Results(tmp_path / "out", print)
    (tmp_path / "out/src").symlink_to(tmp_path)
    with pytest.raises(BadInput, match="through a link"):
        results.write("src/a.js", "text")
