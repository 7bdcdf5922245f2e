"""The titles of a run's pages in the forge."""

import pytest

from testbed.boards import Desktop, compiled, node
from ttw_wiki_sync.forge.names import page_title, project_title, wiki_name

NAMES = [
    "papers/flour.md",
    "配方.md",
    "a#b.md",
    "a b.md",
    "a@b.md",
    f"{'长' * 80}.md",
    f"{'长' * 81}.md",
]


@pytest.fixture(scope="module")
def board():
    nodes = [node("r" * 48, 0, "research", sources=NAMES, title="面" * 200)]
    return Desktop(*compiled({"nodes": nodes}, dict.fromkeys(NAMES, "Flour."))).view()


def test_a_sources_page_is_named_after_its_file_and_no_two_alike(board):
    titles = {
        one.name: page_title("Bread", board, f"sources/{key}") for key, one in board.sources.items()
    }
    assert titles["papers/flour.md"] == "Bread: flour.md in papers (source)"
    assert titles["配方.md"] == "Bread: 配方.md (source)"
    assert len(set(titles.values())) == len(NAMES)


def test_the_longest_title_is_still_a_files_name(board):
    project = project_title("包-" * 150, [])
    paths = [f"nodes/{'r' * 48}", *(f"sources/{key}" for key in board.sources)]
    names = [wiki_name(page_title(f"{project} 999", board, f"{path}.999")) for path in paths]
    assert max(len(f"{name}.md") for name in names) <= 255


@pytest.mark.parametrize(
    ("name", "title"), [("Bread", "Bread 3"), ("home", "home 2"), ("#@!", "Board"), ("Rye", "Rye")]
)
def test_a_run_takes_its_boards_name_or_the_next_free_number(name, title):
    assert project_title(name, ["bread", "Bread 2"]) == title


def test_no_two_pages_share_a_name_in_the_flat_wiki():
    nodes = [node(name, n, "design") for n, name in enumerate(["a", "a-b", "a_b", "a-2"])]
    board = Desktop(*compiled({"units": ["a"], "nodes": nodes}, {})).view()
    paths = [*(f"nodes/{name}" for name in board.nodes), "nodes/a.2", "units/a", "trails/a"]
    assert len({wiki_name(page_title("Bread", board, path)) for path in paths}) == len(paths)
