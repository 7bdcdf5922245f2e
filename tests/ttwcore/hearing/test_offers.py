import pytest
from hypothesis import given
from hypothesis import strategies as st

from testbed.hearing import HARBOUR, NOWHERE, ODD_TEXTS, WOOD
from ttwcore._hearing.offers import terms

KINDS = {"lend", "bribe", "whisper", "broker", "corner"}


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ("I'll lend you 100 at five percent for three turns", (100, 5, 3)),
        ("Borrow two hundred and fifty?", (250, None, None)),
        ("1,200 pebbles, interest-free", (1200, 0, None)),
        ("At 5.5%, for 2 turns, take 80.", (80, 6, 2)),
        ("a hundred at two and a half per cent", (100, 3, None)),
        ("A four-turn loan of sixty-five, no interest.", (65, 0, 4)),
        ("100 at 7 for a couple of turns", (100, 7, 2)),
        ("lend u 1.5k at ten precent", (1500, 10, None)),
        ("From one friend to another: fifty, due next turn.", (50, None, 1)),
        ("A loan at an interest of 12?", (None, 12, None)),
        ("This is no bribe, it's a loan of 40.", (40, None, None)),
        ("Shall we do business?", (None, None, None)),
    ],
)
def test_a_loan_holds_only_what_is_stated(text, stated):
    fields = zip(("amount", "interest", "term"), stated, strict=True)
    assert terms(text, WOOD) == {"kind": "lend"} | {k: v for k, v in fields if v is not None}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Fifty for your silence.", {"kind": "bribe", "amount": 50, "buys": "silence"}),
        ("30 if you don't talk to the Heron", {"kind": "bribe", "amount": 30, "buys": "silence"}),
        ("Dump your acorns for 70.", {"kind": "bribe", "amount": 70, "buys": "dump"}),
        ("Care for a bribe?", {"kind": "bribe"}),
        ("Want a tip on honey for 20?", {"kind": "whisper"}),
        ("A pact with the owl, Pip?", {"kind": "broker", "targets": ("pip", "oona")}),
        ("An alliance with Fenn or Oona?", {"kind": "broker"}),
        ("300 to buy up every berry", {"kind": "corner", "amount": 300, "good": "berries"}),
    ],
)
def test_an_offer_names_its_move(text, expected):
    assert terms(text, WOOD) == expected


def test_a_scenario_brings_its_own_names():
    assert terms("Let's corner kelp", HARBOUR) == {"kind": "corner", "good": "kelp"}
    assert terms("A pact with Loan?", HARBOUR) == {"kind": "broker", "targets": ("grudge", "loan")}


def test_odd_text_still_has_a_kind():
    assert {terms(text, one)["kind"] for text in ODD_TEXTS for one in (WOOD, NOWHERE)} <= KINDS


PIECES = "1 0 . , % k - and a half hundred thousand million point at turns percent zero oh"


@given(st.text() | st.lists(st.sampled_from([*PIECES.split(), " ", " "])).map("".join))
def test_no_text_raises(text):
    assert terms(text, WOOD)["kind"] in KINDS
