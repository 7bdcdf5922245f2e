import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from ttw_wiki_sync.forge.markers import Marker, marker_of
from ttw_wiki_sync.forge.wanted import may_push
from ttwcore._board_pages.quoting import bare_title, fenced, inline, link

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [*"`*_[]()<>#@!:/\\|~&$.-\n\r \t1a", "```", "www.", "http://", "<!--", "closes #1"]
TEXTS = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=25).map("".join)


@given(TEXTS)
def test_a_line_is_plain_words_or_one_code_span(text):
    (line,) = PARSER.parseInline(f"Said: {inline(text)} and {link(text, 'to')}")
    kinds = [token.type for token in line.children]
    assert set(kinds) <= {"text", "code_inline", "link_open", "link_close"}
    assert kinds.count("link_open") == 1
    outside = "".join(token.content for token in line.children if token.type == "text")
    assert not any(sign in outside for sign in ("@", "#", "<", "://", "www.", "!1"))


@given(TEXTS)
def test_nothing_gets_out_of_a_fence(text):
    kinds = [token.type for token in PARSER.parse(f"{fenced(text)}\n\n---")]
    assert kinds == ["fence", "hr"]


def test_a_fence_keeps_its_text_word_for_word():
    text = "  indented\n```js\nlet a = `b`;\n```\n\ttabbed & <b>"
    assert PARSER.parse(fenced(text.replace("\n", "\r\n")))[0].content == f"{text}\n"


def test_plain_words_are_left_as_they_are():
    assert inline("Oona's honey, 5% up: hex_1/full!") == "Oona's honey, 5% up: hex_1/full!"


@given(TEXTS)
def test_a_title_can_refer_to_nothing(text):
    assert not set(bare_title(text, 120)) & set("@#!:/`<[\n")


def test_a_marker_counts_only_at_the_start():
    body = Marker("r1", "node/a-1", "open").above("Text")
    assert marker_of(body) == Marker("r1", "node/a-1", "open")
    assert marker_of(f"> {body}") is marker_of(fenced(body)) is None


@pytest.mark.parametrize(
    "path", [".forgejo/workflows/a.yml", ".GitHub/workflows/a.yml", ".woodpecker.yml", "../a", "/a"]
)
def test_a_file_that_a_forge_might_run_is_not_pushed(path):
    assert not may_push(path)
    assert may_push("src/store.js")
