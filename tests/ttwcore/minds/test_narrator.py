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


BUSY = Scene(
    turn=3,
    events=[
        {"type": "betrayal", "creature": "fenn", "victim": "oona", "amount": 20},
        {"type": "loan", "creature": "pip", "amount": 80, "interest": 5, "due": 7},
        {"type": "legend", "title": "The Jam Lake", "good": "berries", "rising": False}
        | {"maker": "bramble", "before": 20, "price": 13},
    ],
)


def told_of_a_busy_turn(headline, line="It had to be done."):
    reading = ParsedObject({"headline": headline, "line": line}, False)
    return retell(narration.by_ticker(BUSY), reading, None, BUSY.events)


@pytest.mark.parametrize(
    "headline",
    [
        "Fox double-crosses owl as berries tumble",
        "Oona betrayed by Fenn",
        "Fenn betrays Oona; Patron lends Pip 80",
    ],
)
def test_a_headline_may_put_the_facts_in_other_words(headline):
    assert told_of_a_busy_turn(headline).source == "model"


@pytest.mark.parametrize(
    "headline",
    [
        "Oona betrays Fenn",
        "Fenn betrayed by Oona",
        "Fenn betrays Pip",
        "Fenn betrays Oona for 80 pebbles",
        "Fenn betrays Oona as berries soar",
        "Fenn betrays Oona; Pip lends the Patron 80",
        "Fenn does not betray Oona",
        "Fenn rescues Oona from the river",
        "Fenn betrays Oona after a duel at dawn",
        "Fenn betrays Oona and burns down the mill",
    ],
)
def test_a_headline_with_the_right_names_and_the_wrong_facts_gives_way(headline):
    with pytest.raises(OffScript, match="who did what"):
        told_of_a_busy_turn(headline)


def test_a_speaker_cannot_turn_its_own_deed_round():
    told = told_of_a_busy_turn("Fenn betrays Oona", "Oona betrayed me first.")
    assert told.dialogue == narration.by_ticker(BUSY).dialogue and "who did what" in told.reason
