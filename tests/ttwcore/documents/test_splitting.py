import pytest
from hypothesis import given
from hypothesis import strategies as st

from ttwcore.documents import LONGEST_PASSAGE, as_markdown, file_passages, split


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


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- a\n  - b\n- c\n\n  d", [("item", "- a\n  - b"), ("item", "- c"), ("prose", "  d")]),
        ("\u2022 a\n\u2022 b", [("item", "\u2022 a"), ("item", "\u2022 b")]),
        ("One.\nTwo.", [("line", "One."), ("line", "Two.")]),
        ("It began in\n1984. Then", [("prose", "It began in\n1984. Then")]),
        ("A:\na | b\n-|-\n1 | 2", [("prose", "A:"), ("head", "a | b\n-|-"), ("row", "1 | 2")]),
        ("```\n```js\n# x\n```\nEnd", [("code", "```\n```js\n# x\n```"), ("prose", "End")]),
        ("---\na: 1\nb: 2\n---", [("prose", "a: 1\nb: 2\n---")]),
    ],
)
def test_each_block_is_one_passage_of_its_own_form(text, expected):
    assert [(one.form, one.text) for one in split(text, "a")] == expected


def test_a_list_of_any_depth_hides_nothing_after_it():
    deep = "".join(f"{'  ' * depth}- item\n" for depth in range(300))
    assert split(f"{deep}\n# Vue\n\nText", "a")[-1].headings == ("Vue",)
