import shutil
from pathlib import Path

import pytest

from ttwcli.board.loader import load_board
from ttwcore._board_folder.reading import read_upload
from ttwcore.board.compiler import compile_board
from ttwcore.boards import placeholder_units
from ttwcore.contracts.base import BadInput
from ttwcore.documents import as_markdown, pack, split, unpack

PAPERS = Path(__file__).parents[2] / "fixtures/papers"
BOARD = "nodes:\n  - {{id: reading, at: [0, 0], phase: research, task: Read., sources: [{}]}}\n"
READ = {
    "oven.pdf": "The deck oven draws nine kilowatts.\n\n(From papers/oven.pdf, page 1)",
    "supplier.docx": "The mill delivers on Tuesdays.\n\n(From papers/supplier.docx, page 1)",
    "hours.html": "# Hours\n\nThe shop opens at seven & shuts at three.\n\n"
    "(From papers/hours.html, line 4)",
    "src/batch.py": "```python\n# One tray holds this many loaves.\nTRAY = 12\n```\n\n"
    "(From papers/src/batch.py, line 1)",
    "proofing.rst": "# Proofing\n\nDough rests twice.\n\n(From papers/proofing.rst, line 4)\n\n"
    "## Overnight\n\nA cold proof takes fourteen hours.\n\n(From papers/proofing.rst, line 11)"
    "\n\n## Same day\n\n",
    "gbk.txt": "面包房的工作安排",
    "cp1251.txt": "Распорядок пекарни",
    "front-matter.md": "# Starter\n\nFeed the starter",
    "front-matter-one-key.md": "# Oven cleaning\n\nSweep the deck",
    "订单\u3000周五.md": "The school orders sixty rolls",
}


@pytest.fixture
def board(tmp_path):
    shutil.copytree(PAPERS, tmp_path / "papers")

    def load(sources):
        (tmp_path / "board.yaml").write_text(BOARD.format(sources), encoding="utf-8")
        return load_board(tmp_path / "board.yaml")

    return load


def research(loaded):
    graph, texts = compile_board(loaded.file, loaded.sources, placeholders=placeholder_units())
    return as_markdown(unpack(graph.spread(graph.papers(graph.node("reading"))), texts), cited=True)


def test_each_kind_is_read_alone_and_in_a_folder_and_says_where_it_came_from(board):
    whole = research(board("papers"))
    for name, start in READ.items():
        alone = research(board(f"papers/{name}"))
        assert alone.startswith(start) and alone in whole


def test_every_file_in_a_folder_is_read_or_named_with_a_reason(board, tmp_path):
    papers = tmp_path / "papers"
    for name in (".env", ".git/config", "node_modules/a/a.js", "logo.png", "old.doc", "bad.pdf"):
        (papers / name).parent.mkdir(parents=True, exist_ok=True)
        (papers / name).write_text("Text.")
    (papers / "id").write_text("-----BEGIN OPENSSH PRIVATE KEY-----\n")
    (papers / "gone.md").symlink_to("nowhere")
    (papers / "loop").symlink_to(".")
    loaded = board("papers")
    skipped = dict(line.split(": it ", 1) for line in loaded.warnings if line.startswith("skipped"))
    assert {name.removeprefix("skipped papers/") for name in skipped} == {
        *(".env", ".git/", "node_modules/", "logo.png", "old.doc", "bad.pdf"),
        *("id", "gone.md", "scale.bin"),
    }
    assert skipped["skipped papers/scale.bin"].startswith("is not text")
    assert len(loaded.sources) == 12
    assert any(line.startswith("papers/gbk.txt: was read as GB") for line in loaded.warnings)
    assert list(board("papers/.env").sources) == ["papers/.env"]


@pytest.mark.parametrize("pattern", ["papers/scale.bin", "'papers/*.bin'"])
def test_a_source_that_gives_nothing_is_a_fault_with_its_reason(board, pattern):
    with pytest.raises(BadInput, match=r"board.yaml:2: .*papers/scale.bin:? is not text"):
        board(pattern)


def test_an_id_can_be_read_in_the_script_of_its_file(board):
    assert {"papers-配方-md", "papers-订单-周五-md"} <= board("papers").graph.sources.keys()


@pytest.mark.parametrize("pattern", ["Papers/FLOUR.MD", r"papers\flour.md", "'PAPERS/Fl*.Md'"])
def test_a_path_may_be_written_as_on_windows(board, pattern):
    assert board(pattern).graph == board("papers/flour.md").graph


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_source_saved_on_windows_gives_the_same_passages(board, tmp_path, encoding):
    clean = board("papers").graph
    for name in ("hours.html", "proofing.rst", "front-matter.md", "src/batch.py", "配方.md"):
        path = tmp_path / "papers" / name
        path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert board("papers").graph == clean


def test_markdown_is_stored_as_it_was_released_so_that_old_work_is_kept(board):
    passages = split((PAPERS / "flour.md").read_text(), "papers-flour-md")
    texts = {}
    stored = pack(passages, texts)
    assert board("papers/flour.md").graph.sources["papers-flour-md"].passages == stored
    assert '"path"' not in texts[stored.ref] and '"page"' not in texts[stored.ref]


def test_an_upload_is_read_like_a_folder(board):
    files = {
        f"shop/papers/{name}": (PAPERS / name).read_bytes() for name in ("oven.pdf", "scale.bin")
    }
    read = read_upload("shop/b.yaml", files | {"shop/b.yaml": BOARD.format("papers").encode()})
    assert read.body() == board("papers/oven.pdf").body()
    assert read.warnings == ("skipped papers/scale.bin: it is not text; save it as UTF-8",)


def test_an_upload_reads_and_writes_nothing_outside_itself(tmp_path):
    (private := tmp_path / "private.md").write_text("Private.")
    for pattern in (private, f"../../../..{private}", f"'**/../..{private}'", "'..\\x'", "~/x"):
        read = read_upload("b.yaml", {"b.yaml": BOARD.format(pattern).encode()})
        assert not read.sources and "outside the upload" in read.faults[0][1]
    with pytest.raises(BadInput, match="not a path inside"):
        read_upload("b.yaml", {"b.yaml": BOARD.format("a").encode(), str(private): b""})
    assert private.read_text() == "Private."


def test_a_file_that_gives_no_passage_is_named(board, tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "more/app.html").write_text("<div id=root></div><script>draw()</script>")
    (tmp_path / "more/deep.html").write_text("<div>" * 3000)
    (tmp_path / "more/todo.md").write_text("\n")
    skipped, scripted, empty = board("more").warnings
    assert skipped.startswith("skipped more/deep.html: it is nested too deeply")
    assert scripted.startswith("more/app.html: shows no text")
    assert empty == "more/todo.md: is empty"
