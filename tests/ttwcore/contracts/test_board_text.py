import pytest
from hypothesis import given
from hypothesis import strategies as st

from ttwcore.contracts.board_text import LONGEST_PASSAGE, as_markdown, file_passages, split


@pytest.mark.parametrize(
    "text", ["# Vue\nText", "#\u00a0Vue\n\nText", "\ufeff## Vue ##\r\n\r\nText", "Vue\n===\nText"]
)
def test_a_heading_is_read_however_it_was_typed(text):
    assert [(one.headings, one.text) for one in split(text, "a")] == [(("Vue",), "Text")]


def test_a_code_block_stays_whole():
    code = "```sh\n# not a heading\n\nmake\n```"
    assert [one.text for one in split(f"Run:\n{code}\nDone.", "a")] == ["Run:", code, "Done."]


def test_a_long_text_is_divided_and_reads_the_same_again():
    text = "A sentence of some length. " * 400
    for passages in (split(text, "a"), file_passages("a", text)):
        assert max(len(one.text) for one in passages) <= LONGEST_PASSAGE
        assert as_markdown(passages) == text


@given(st.lists(st.sampled_from(["\n", "\n\n", "# ", "## ", "- ", "```", "|", "---", " ", None])))
def test_no_word_is_lost(pieces):
    text = "".join(piece or f"w{n}w" for n, piece in enumerate(pieces))
    again = as_markdown(split(text, "a"))
    assert all(f"w{n}w" in again for n, piece in enumerate(pieces) if piece is None)
