"""The folder of results, from a board that is worked in memory."""

import re

import pytest
from hypothesis import example as given_example
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from testbed.boards import Desktop, compiled, example
from testbed.wiki.plays import BREAKOUT
from ttwcli.board.results import Results
from ttwcore._board_pages.quoting import document

DESIGN = (
    "## Store\n\n- Keep **one** `Map<K, V>`.\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```js\n<b/>\n```"
)
PIECES = [
    "\n",
    "\n\n",
    "    ",
    "- ",
    "> ",
    "```",
    "~~~",
    "`",
    "<b>",
    "<!--",
    "[a]",
    ": b",
    "(c)",
    "!",
    "|",
]
RENDERER = MarkdownIt("commonmark").enable("table")


def is_inert(markdown):
    html = RENDERER.render(f"{markdown}\n\n[a]\n\n---")
    return html.endswith("<hr />\n") and not re.search(r"<(a |b>|!--|img|script)", html)


@pytest.fixture
def written(tmp_path):
    def pages(design):
        desktop = Desktop(*compiled(example()))
        results = Results(tmp_path, print)
        for name in desktop.graph.order:
            desktop.model = (lambda _: design) if name == "hex_3" else None
            desktop.work(name)
            results.write_node(desktop.view(node=name), name)
        results.write_index(desktop.view(texts=False))
        return {str(f.relative_to(tmp_path)): f.read_text() for f in tmp_path.rglob("*.md")}

    return pages


def test_a_nodes_page_reads_as_a_document_and_says_what_it_rests_on(written, tmp_path):
    pages = written(DESIGN)
    assert pages.keys() == {"index.md", *(f"nodes/hex_{n}.md" for n in (1, 2, 3, 4))}
    assert f"\n\n{DESIGN.partition('## Store')[2].strip()}\n" in pages["nodes/hex_3.md"]
    assert "```text" not in pages["nodes/hex_3.md"]
    assert re.search(r"From \[hex_1\].*kept \d+ and dropped \d+", pages["nodes/hex_3.md"])
    assert "Sources: notes.md" in pages["nodes/hex_1.md"]
    assert "Rejected: Vue, Svelte" in pages["nodes/hex_2.md"]
    assert "Built [src/store.js](../src/store.js)" in pages["nodes/hex_4.md"]
    assert all(said in pages["index.md"] for said in ("hex_2.md): React", "Worked on instinct"))
    for name, text in pages.items():
        for target in re.findall(r"\]\((.+?)\)", text):
            assert (tmp_path / name).parent.joinpath(target).is_file(), (name, target)


@pytest.mark.parametrize("text", ["> " * 30 + "<b>", "[go](javascript:alert(1))"])
def test_markup_that_only_another_reader_would_see_is_fenced_too(text):
    assert document(text) == f"```text\n{text}\n```"


def test_a_models_markup_is_shown_and_never_run(written):
    html = RENDERER.render(written(BREAKOUT)["nodes/hex_3.md"])
    assert "&lt;script&gt;" in html and "<h2>Context</h2>" in html
    assert not re.search(r"<script|<img|<!--|href=\"[^\"]*passwd", html)


@given(st.lists(st.sampled_from([*PIECES, None]), max_size=20))
@given_example(["[a]", ": b"])
def test_a_document_loses_no_word_and_holds_no_link_or_html(pieces):
    words = [piece or f"w{n}w" for n, piece in enumerate(pieces)]
    shown = document("".join(words))
    assert is_inert(shown) and all(word.strip() in shown for word in words)
