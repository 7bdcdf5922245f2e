"""What the console makes of the files that a browser lists."""

import json

import pytest

from ttw_console.uploads import UploadedBoard
from ttwcore.contracts.base import BadInput

NAMES = [
    "a.md",
    "docs/B.MD",
    "docs/deep/c.txt",
    "docs/.git/x",
    "docs/node_modules/y.js",
    "docs/z.png",
]


def uploaded(source, board="board.yaml", names=NAMES, sizes=()):
    node = {"id": "a", "at": [0, 0], "phase": "research", "task": "Read.", "sources": [source]}
    return UploadedBoard(
        board, json.dumps({"nodes": [node]}).encode(), dict.fromkeys(names, 5) | dict(sizes)
    )


@pytest.mark.parametrize(
    ("source", "board", "read"),
    [
        ("./docs/", "board.yaml", ["docs/B.MD", "docs/deep/c.txt"]),
        ("**/*.md", "board.yaml", ["a.md", "docs/B.MD"]),
        ("docs\\b.md", "board.yaml", ["docs/B.MD"]),
        ("../a.md", "docs/board.yaml", ["a.md"]),
        ("docs/.git/x", "board.yaml", ["docs/.git/x"]),
    ],
)
def test_only_the_files_that_the_board_reads_are_asked_for(source, board, read):
    upload = uploaded(source, board)
    assert upload.needs() == read
    assert len(upload.read(dict.fromkeys(read, b"Words")).sources) == len(read)


def test_what_stays_behind_is_named_with_the_reason():
    upload = uploaded("docs")
    warnings = upload.read(dict.fromkeys(upload.needs(), b"Words")).warnings
    assert [line.split()[1] for line in warnings] == [
        "docs/.git/:",
        "docs/node_modules/:",
        "docs/z.png:",
    ]


@pytest.mark.parametrize(
    "source", ["{}/own.md", "../own.md", "docs/../../own.md", "*/../../*", "~/own.md"]
)
def test_a_board_cannot_name_a_file_of_the_servers(source, tmp_path):
    with pytest.raises(BadInput, match=r"board.yaml:1: .* lies outside the upload"):
        uploaded(source.format(tmp_path)).read({})


def test_a_file_that_is_too_large_is_not_asked_for_and_is_named():
    upload = uploaded("*.md", names=["a.md", "b.md"], sizes={"b.md": 10**9})
    assert upload.needs() == ["a.md"]
    assert "b.md: it has 1,000,000,000 bytes" in upload.read({"a.md": b"Words"}).warnings[0]


def test_an_earlier_runs_results_are_not_read_back():
    upload = uploaded("**/*.md", names=["a.md", "out/index.md", "out/.ttw/run.json"])
    assert [*upload.read(dict.fromkeys(upload.needs(), b"Words")).sources] == ["a.md"]


def test_a_missing_source_is_named_without_the_servers_folder():
    with pytest.raises(BadInput, match=r"gone\.md is missing.* in the upload$"):
        uploaded("gone.md").read({})
