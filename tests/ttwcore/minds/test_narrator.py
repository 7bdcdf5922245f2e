import pytest

from ttwcore.contracts.names import CREATURES
from ttwcore.contracts.narration import Scene
from ttwcore.engines import narration
from ttwcore.minds.narrator import OffScript, retell
from ttwcore.minds.repair import ParsedObject
from ttwlab import patrons
from ttwlab.story import QuickStory

CALL = Scene(
    turn=3, events=[{"type": "margin_call", "good": "honey", "maker": "oona", "loss": 120}]
)


def retold(headline, line="Serves you right, I say."):
    return retell(
        narration.by_ticker(CALL), ParsedObject({"headline": headline, "line": line}, False)
    )


def test_a_faithful_retelling_is_shown_as_the_models():
    told = retold("Honey stings the Patron")
    assert (told.source, told.headline) == ("model", "Honey stings the Patron")
    assert (told.dialogue.speaker, told.dialogue.line) == ("oona", "Serves you right, I say.")


@pytest.mark.parametrize(
    "headline",
    [
        "Fenn laughs as the Patron's honey bet fails",
        "A fox laughs as the Patron's honey bet fails",
        "Patron ruined by honey and acorns",
        "Patron loses 999 on honey",
        "Patron loses a million on honey",
        "Lovely weather all week",
        "Honey",
        None,
    ],
)
def test_a_headline_that_strays_from_the_events_gives_way(headline):
    with pytest.raises(OffScript):
        retold(headline)


def test_a_line_that_strays_gives_way_by_itself():
    told = retold("Honey stings the Patron", "I blame Pip for all of it")
    assert told.dialogue == narration.by_ticker(CALL).dialogue and "line" in told.reason


def test_long_texts_are_cut_between_words():
    told = retold("Honey stings the Patron " + "again " * 99, "Ha " * 200)
    assert len(told.headline) <= 90 and told.headline.endswith("again...")
    assert len(told.dialogue.line) <= 120


def test_the_ticker_tells_every_turn_with_variety_and_a_line_on_eventful_ones():
    eventful = {"legend", "verdict", "investigation", "testimony", "margin_call", "exile"}
    for seed, patron in enumerate([patrons.reckless, patrons.at_random, patrons.careful] * 2):
        story = QuickStory.begin(seed).play(patron)
        headlines = []
        for turn in range(1, story.view().turn + 1):
            events = [one.flat() for one in story.events if one.public and one.turn == turn]
            told = narration.by_ticker(Scene(turn=turn, events=events))
            headlines.append(told.headline)
            assert "None" not in "".join(told.ticker) and not told.headline.endswith("...")
            if eventful & {event["type"] for event in events}:
                assert told.dialogue.speaker in (*CREATURES, "heron")
        assert len(set(headlines)) >= 0.7 * len(headlines)


def test_the_heron_speaks_for_a_maker_in_exile():
    scene = Scene(turn=3, events=[CALL.events[0] | {"maker": None}])
    assert narration.by_ticker(scene).dialogue.speaker == "heron"
