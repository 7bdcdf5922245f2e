import pytest

from testbed.hearing import HARBOUR, NOWHERE, ODD_TEXTS, WOOD
from ttwcore._hearing.objects import about
from ttwcore.contracts.talk import ACTS


@pytest.mark.parametrize(
    ("act", "text", "expected"),
    [
        ("ask", "What does HONEY cost?", "honey"),
        ("ask", "is a berry worth much", "berries"),
        ("ask", "mushroms?", "mushrooms"),
        ("ask", "how is fire wood doing", "firewood"),
        ("ask", "What is the price of Oona's honey?", "honey"),
        ("ask", "Is Oona hoarding honey?", "oona"),
        ("ask", "Pip, what is Fenn's game?", "fenn"),
        ("ask", "tell me about fen", "fenn"),
        ("ask", "what about mosback", "mossback"),
        ("ask", "Do you trust the fox?", "fenn"),
        ("ask", "What does the Heron know?", "heron"),
        ("ask", "wat does the herron no", "heron"),
        ("ask", "Why hasn't the Heron called me?", "heron"),
        ("ask", "I don't understand prices. Explain.", "prices"),
        ("ask", "Where are prices heading?", "prices"),
        ("ask", "Tell me about yourself, Pip.", "itself"),
        ("ask", "How much money do you have?", "itself"),
        ("ask", "What is new in the wood?", None),
        ("accuse", "Aren't you the informant?", "informant"),
        ("accuse", "ur an infromant", "informant"),
        ("accuse", "You want revenge on Fenn.", "vendetta"),
        ("accuse", "You've been stockpiling acorns.", "hoarder"),
        ("accuse", "You're not a spy, you're broke.", "broke"),
        ("accuse", "You copy my bets.", "copycat"),
        ("accuse", "You mean to borrow and run.", "runner"),
        ("accuse", "You're protecting Bramble.", "guardian"),
        ("accuse", "You want to be my partner.", "partner"),
        ("accuse", "You sell false tips.", "swindler"),
        ("accuse", "You lied to me.", "lie"),
        ("accuse", "You aren't telling the truth.", "lie"),
        ("accuse", "You broke my window.", None),
        ("threaten", "Not a word to anyone, or else.", "silence"),
        ("threaten", "Talk to the Heron and you'll pay.", "silence"),
        ("threaten", "If you don't pay, I'll tell the Heron.", "debt"),
        ("threaten", "Watch your back.", None),
        ("promise", "I won't ever short your acorns.", "no_short"),
        ("promise", "If you run short I'll be there.", "lend"),
        ("promise", "I'll lend to you in winter.", "lend"),
        ("promise", "I won't tell a soul.", "quiet"),
        ("promise", "You have my word.", None),
        ("flatter", "Lovely honey, Fenn.", None),
    ],
)
def test_an_act_is_about_what_the_text_says(act, text, expected):
    assert about(act, text, WOOD) == expected


def test_a_scenario_brings_its_own_names_and_agendas():
    assert about("ask", "Is sea glass dear?", HARBOUR) == "sea_glass"
    assert about("ask", "What is an anchovy worth?", HARBOUR) == "anchovies"
    assert about("ask", "Where is old Zoë?", HARBOUR) == "old_zoe"
    assert about("ask", "What of the otter?", HARBOUR) == "old_zoe"
    assert about("ask", "What of Fenn and honey?", HARBOUR) is None
    assert about("accuse", "You're the informant.", HARBOUR) is None


def test_odd_text_is_about_nothing():
    settings = (WOOD, NOWHERE)
    assert {about(a, text, one) for a in ACTS for text in ODD_TEXTS for one in settings} == {None}
