from typing import get_args

import pytest

from tests.fixtures.golden import ALL, RECORDS, replayed
from ttwcore.contracts.chat import Outcome
from ttwcore.contracts.events import EVENT_TYPES, Event
from ttwcore.contracts.events.board import HexLeftEvent
from ttwcore.contracts.events.court import CitedDeed, Witness
from ttwcore.contracts.events.moves import AnswerEvent
from ttwcore.contracts.moves import Lend
from ttwcore.wording import Style, words_for
from ttwcore.wording._entries import entries

SHOUTED = Style(text=lambda text: f"<{text}>", name=lambda name: f"[{name}]")
SAMPLES = {int: 2, bool: True, str: "pip", Outcome: Outcome.VALID}


def sample(model):
    """An event of any type, from the types of its fields."""
    played = (event for n in range(len(ALL)) for event in replayed(n)[1])
    if found := next((event for event in played if type(event) is model), None):
        return found
    required = {name: one for name, one in model.model_fields.items() if one.is_required()}
    loan = Lend(target="pip", amount=10, interest=1, term=2)
    plain = {
        name: {"move": loan, "did": ("a",), "refused": ("b",)}.get(name)
        or SAMPLES[(get_args(one.annotation) or [one.annotation])[0]]
        for name, one in required.items()
    }
    return model(**plain)


def test_every_type_of_event_has_one_entry():
    assert entries().keys() == EVENT_TYPES.keys()


@pytest.mark.parametrize("kind", EVENT_TYPES)
def test_every_type_of_event_can_be_put_in_words(kind):
    words = words_for(sample(EVENT_TYPES[kind]))
    assert words.title and not {"None", "{", "}"} & {*f"{words.title} {words.line}".split()}


def test_whole_stories_are_worded_without_a_gap():
    for event in (
        *replayed(0)[1],
        *replayed(6)[1],
        *replayed(len(RECORDS) - 1)[1],
        *replayed(len(RECORDS))[1],
    ):
        words = words_for(event)
        assert "None" not in f"{words.title} {words.line} {words.note} {words.remark}"


def test_every_value_passes_through_the_readers_style():
    left = HexLeftEvent(node="hex_1", unit="rif", failure="{{ 7 * 7 }}")
    assert words_for(left, SHOUTED).line == "[rif] left with no result: <{{ 7 * 7 }}>"


def test_plain_words_hold_no_control_characters():
    answer = AnswerEvent(creature="pip", kind="whisper", answer="doubt", say="No\x1b[2J\nway")
    words = words_for(answer)
    assert (words.title, words.line) == ("Pip doubts your tip", "“No [2J way”")


def test_testimony_lists_each_witness_with_its_deeds_and_papers_first():
    cites = (
        CitedDeed(deed="whisper", turn=2, about="honey"),
        CitedDeed(deed="papers", turn=3, about="hex_1#sealed-1", text="The clerk\n  was paid."),
    )
    witnesses = (
        Witness(creature="pip", statement="testify", cites=cites, hearsay=True),
        Witness(creature="oona", statement="silent", cites=(), hearsay=False),
    )
    pip, oona = words_for(EVENT_TYPES["testimony"](case=1, witnesses=witnesses)).details
    assert (pip.text, oona.text) == ("Pip testified, and repeated hearsay.", "Oona kept silent.")
    assert [deed.text for deed in pip.details] == [
        "The Patron's papers, turn 3: The clerk was paid.",
        "A whisper about honey, turn 2",
    ]


def test_an_event_with_no_entry_is_named():
    assert words_for(Event(type="solar_eclipse", public=True)).title == "Solar eclipse"
