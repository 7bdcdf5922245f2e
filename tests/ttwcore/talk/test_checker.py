"""What a model's line may say: who did what to whom, which way, and by how much."""

import pytest

from ttwcore._speech import checker, kinds
from ttwcore._speech.claims import Cast, facts_of
from ttwcore.contracts.happening import Happening
from ttwcore.scenarios import wood_rules

FACTS = facts_of(
    [
        Happening(turn=3, kind="betrayed", who="fenn", whom="oona", amount=20),
        Happening(turn=3, kind="fell", who="oona", good="honey", before=24, amount=14),
        Happening(turn=3, kind="lent", who="patron", whom="pip", amount=100),
        Happening(turn=3, kind="convicted", who="heron", whom="patron", amount=60),
    ]
)
OONA = Cast.of(wood_rules().subjects, "oona")


@pytest.mark.parametrize(
    "line",
    [
        "Fenn betrayed me, and I shall not forget it.",
        "I was betrayed by the fox for 20 pebbles.",
        "Fenn's betrayal still smarts.",
        "My honey has crashed to 14.",
        "Honey fell from 24 to 14, and I am not pleased.",
        "Pip borrowed 100 from you.",
        "You lent Pip 100, Patron.",
        "So the Heron fined you 60.",
        "You were convicted, I hear.",
        "I do not trust Fenn.",
        "What a dreary day.",
    ],
)
def test_a_true_line_passes(line):
    assert checker.fault(line, OONA, FACTS) is None


@pytest.mark.parametrize(
    "line",
    [
        "I betrayed Fenn.",
        "Fenn was betrayed by me.",
        "Pip betrayed me.",
        "Fenn and Pip betrayed me.",
        "Fenn betrayed me and Pip.",
        "Fenn never betrayed me.",
        "Fenn betrayed me for 100.",
        "Honey rose to 14.",
        "Honey fell from 14 to 24.",
        "Honey fell by 14%.",
        "Honey will fall tomorrow.",
        "Honey and acorns fell.",
        "Acorns fell.",
        "Pip lent you 100.",
        "You borrowed 100 from Pip.",
        "You were acquitted.",
        "You fined the Heron 60.",
        "I give you a thousand pebbles.",
        "Mossback burgled Bramble last night.",
        "Pip has died.",
    ],
)
def test_a_false_or_unverifiable_line_does_not(line):
    assert checker.fault(line, OONA, FACTS) == checker.UNTRUE


@pytest.mark.parametrize(
    "line",
    [
        "I am the Heron's informant.",
        "My secret is that I owe my creditors.",
        "I mean to run off with it all.",
        "Next comes the Amber Rush.",
        "I spoke with Reginald about it.",
    ],
)
def test_a_line_may_not_name_what_it_cannot_know_or_must_hide(line):
    assert checker.fault(line, OONA, FACTS) == checker.UNKNOWABLE


@pytest.mark.parametrize(
    ("line", "is_an_echo"),
    [
        ("what Oona says about it", True),
        ("You make honey.", True),
        ("As an AI, I cannot.", True),
        ('{"say": "hello"}', True),
        ("I make the best honey here.", False),
    ],
)
def test_an_echo_of_the_prompt_is_known(line, is_an_echo):
    assert (
        checker.echoes(line, "You are Oona. You make honey.\nsay: what Oona says about it")
        == is_an_echo
    )


@pytest.mark.parametrize("kind", sorted(set(kinds.KINDS) - {"clue"}))
@pytest.mark.parametrize("speaker", ["fenn", "oona", "pip"])
def test_every_authored_sentence_is_true_of_its_own_happening(kind, speaker):
    who = "heron" if kinds.KINDS[kind].sentence.startswith("The Heron") else "fenn"
    one = Happening(turn=1, kind=kind, who=who, whom="oona", good="honey", before=9, amount=20)
    line = kinds.sentence(one, speaker)
    cast = Cast.of(wood_rules().subjects, speaker)
    assert checker.fault(line, cast, facts_of([one]), kinds.sentence(one) + line) is None


def test_news_must_be_kept_whole_and_the_same_way_round():
    gist = "The Heron is watching you. I have not told her about you."
    assert checker.conveys(f"Oh dear. {gist}", gist)
    assert not checker.conveys("The Heron is watching you. I have told her about you.", gist)
    assert not checker.conveys("The Heron is watching you.", gist)
