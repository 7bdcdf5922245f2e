"""What counts as a command in a comment."""

import pytest

from ttw_wiki_sync.forge.markers import Marker
from ttw_wiki_sync.forge.orders import order_in


@pytest.mark.parametrize(
    ("body", "verb", "words"),
    [
        ("/decide Spelt", "decide", "Spelt"),
        ("\ufeff\r\n     /DECIDE: Spelt \r\n", "decide", "Spelt"),
        ("/redo", "redo", ""),
        ("/ redo shorter", "redo", "shorter"),
        ("Thanks.\r\n/redo shorter\r\n\r\nand kinder", "redo", "shorter\n\nand kinder"),
        ("/dispute\n---\nold", "dispute", "---\nold"),
        ("/lgtm\n/dispute old", "dispute", "old"),
    ],
)
def test_a_command_opens_a_line_however_it_is_typed(body, verb, words):
    order = order_in(body)
    assert (order.verb, order.words, order.is_alone) == (verb, words, True)


@pytest.mark.parametrize(
    "body",
    [
        None,
        "We could /redo this.",
        "> /redo shorter\n\nWhy?",
        "```\n/dispute old\n```",
        "`/decide Rye` is what you would type.",
        "/usr/bin/python is missing",
        "/redo.md is the file",
        "Fine.\n/lgtm",
        Marker("abc", "reply/1").above("/redo"),
    ],
)
def test_what_is_quoted_or_only_looks_like_a_command_is_none(body):
    assert order_in(body) is None


@pytest.mark.parametrize(
    ("body", "meant"),
    [("/decid Rye", "decide"), ("Hm.\n/rdo", "redo"), ("/dipsute x", "dispute"), ("/help", None)],
)
def test_a_mistyped_command_is_heard_with_what_it_may_have_meant(body, meant):
    assert order_in(body).meant == meant


def test_two_commands_in_one_comment_are_told_from_one():
    assert not order_in("/decide Rye\n/redo").is_alone
