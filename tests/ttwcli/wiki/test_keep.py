"""`ttw wiki keep`."""

import re
from urllib.parse import unquote

import pytest

from testbed.board_api import BoardClient
from testbed.boards import Desktop, compiled, example
from testbed.player import Player
from testbed.stack import ttw
from testbed.wiki import plays
from ttwcli._wiki.finding import FoundRun
from ttwcli._wiki.folder import LastingWiki
from ttwcli._wiki.keeping import keep
from ttwcli.board.loader import load_board
from ttwcore._board_pages.writer import ShownBoard
from ttwcore.contracts.base import BadInput, Refusal

HOME = "pick-a-framework"


@pytest.fixture
def desk():
    desk = Desktop(*compiled(example()))
    desk.work("hex_1")
    desk.work("hex_2", "echo", plays.PROCEED, "React")
    desk.work("hex_3", "rif", plays.PROCEED)
    desk.work("hex_4", "echo", plays.PROCEED)
    return desk


def kept(desk, folder, *pages, run="abc"):
    found = FoundRun(ShownBoard(run, "workshop", "patron", desk.view()), {})
    return "\n".join(keep(found, pages, LastingWiki(folder)))


def pages_in(folder):
    return {file.relative_to(folder).as_posix() for file in folder.rglob("*.md")}


def working_links(folder):
    """Fails on one that leads to no file, or to no heading there."""
    links = [
        (file.parent / unquote(target), anchor)
        for file in folder.rglob("*.md")
        for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", file.read_text())
    ]
    for target, anchor in links:
        headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
        assert not anchor or anchor.replace("-", " ") in headings
    return len(links)


@pytest.mark.parametrize("pages", [(), ("hex_3",), ("trails", "sources"), ("*",)])
def test_every_link_works_whichever_pages_are_picked(desk, tmp_path, pages):
    kept(desk, tmp_path, *pages)
    assert working_links(tmp_path) >= 2


def test_a_page_says_where_it_came_from_and_links_to_those_kept_before(desk, tmp_path):
    kept(desk, tmp_path, "Nodes\\HEX_2.md")
    kept(desk, tmp_path, "hex_3", "notes.md")
    names = ("nodes/hex_2", "nodes/hex_3", "sources/notes-md")
    assert pages_in(tmp_path) == {"index.md", *(f"{HOME}/{name}.md" for name in names)}
    page = (tmp_path / HOME / "nodes/hex_3.md").read_text()
    assert f'board: "{HOME}"\nrun: "abc"\npage: "nodes/hex_3"\nkept: ' in page
    assert "[hex_2](../nodes/hex_2.md)" in page and "hex_1.md" not in page


def test_a_persons_edits_are_never_overwritten_but_other_pages_follow_the_run(desk, tmp_path):
    (tmp_path / "index.md").write_text("Our own index.")
    kept(desk, tmp_path)
    edited, resaved = (tmp_path / HOME / f"nodes/hex_{n}.md" for n in (2, 3))
    edited.write_text(mine := f"{edited.read_text()}\nMy note.")
    resaved.write_bytes(b"\xef\xbb\xbf" + resaved.read_bytes().replace(b"\n", b"\r\n"))
    assert "3 unchanged, 1 left as yours" in kept(desk, tmp_path)
    desk.do("decide", node="hex_2", choice="Vue")
    assert "hex_3 needs to be worked again" in kept(desk, tmp_path)
    assert f"{edited} holds edits of yours" in kept(desk, tmp_path, "nodes")
    assert (edited.read_text(), (tmp_path / "index.md").read_text()) == (mine, "Our own index.")
    assert "**disputed**" in resaved.read_text()


def test_another_run_of_the_same_board_gets_a_folder_of_its_own(desk, tmp_path):
    kept(desk, tmp_path, "hex_1")
    kept(desk, tmp_path, "hex_1", run="xyz")
    assert f"({HOME}-2/nodes/hex_1.md)" in (tmp_path / "index.md").read_text()
    assert len(pages_in(tmp_path)) == 3


def test_a_mistyped_page_or_an_empty_run_writes_nothing(desk, tmp_path):
    with pytest.raises(BadInput, match="did you mean nodes/hex_3"):
        kept(desk, tmp_path, "hex_1", "hex3")
    with pytest.raises(Refusal, match="no finished node"):
        kept(Desktop(*compiled(example())), tmp_path)
    assert not [*tmp_path.iterdir()]


def test_the_next_board_reads_the_folder_as_a_source(desk, tmp_path):
    kept(desk, tmp_path / "wiki")
    board = "nodes: [{id: a, at: [0, 0], phase: research, task: Recall., sources: [wiki]}]"
    (tmp_path / "next.yaml").write_text(board)
    sources = load_board(tmp_path / "next.yaml").sources
    assert "Chosen: React" in sources[f"wiki/{HOME}/nodes/hex_2.md"]
    assert f"wiki/{HOME}/files/src/store.js" in sources


@pytest.mark.stack
def test_the_command_keeps_a_workshop_and_a_storys_chronicle(stack, tmp_path):
    def command(*words):
        return ttw("wiki", "keep", *words, "--into", tmp_path, "--data-dir", stack.data_dir)

    workshop, story = plays.finished(BoardClient(stack)), Player(stack, seed=1)
    story.turns(2)
    assert "4 written" in command(workshop.id).stdout
    assert "2 written" in command(story.id, "chronicle", "pip").stdout
    assert "### Turn 2" in next(tmp_path.glob("*/chronicle.md")).read_text()
    working_links(tmp_path)
    assert "has no run nosuchrun" in command("nosuchrun").stderr
