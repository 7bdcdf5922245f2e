"""The teacher: better than instinct, blind to secrets, and in five tempers."""

import pytest

from ttwcore.contracts.base import BadInput
from ttwcore.contracts.creature import OMEN, Offer
from ttwcore.contracts.moves import Whisper
from ttwcore.contracts.names import CREATURES
from ttwcore.minds._brief import is_restless
from ttwcore.scenarios import load_scenario, wood_rules
from ttwlab import Wood, _teacher, rank
from ttwlab.story import Story

CALM, RESTLESS = (next(n for n in range(99) if is_restless(n) == so) for so in (False, True))


@pytest.fixture(scope="module")
def dawn():
    return Story.begin(1).open_turn()


def answer(view, offer, seed=CALM, **changes):
    feelings = dict.fromkeys(view.feelings, 0)
    view = view.model_copy(
        update={"offers": (offer,), "seed": seed, "feelings": feelings} | changes
    )
    return _teacher.decide(view, wood_rules()).answers[offer.topic]


def test_it_leads_instinct_in_the_arena():
    report = rank({"teacher": "teacher"}, stories=5, turns=18)
    assert report.rows[0].name == "teacher" and report.rows[0].gain.mean > 100
    assert report.rows[0].fallbacks == 0


def test_a_true_tip_and_a_false_one_get_the_same_answer():
    def decisions(deck, truth):
        story = Story.begin(4, deck=deck)
        story.play_turn()
        story.queue(Whisper(target="pip", truth=truth, legend=None if truth else "jam_lake"))
        return [_teacher.decide(view, wood_rules()) for view in story.open_turn().values()]

    assert decisions(["jam_lake"], True) == decisions(["amber_rush"], False)


def test_pip_believes_a_first_tip_and_oona_does_not(dawn):
    tip = Offer(topic="tip", answers=("believe", "doubt"), good="honey", rising=True, term=2)
    assert (answer(dawn["pip"], tip), answer(dawn["oona"], tip)) == ("believe", "doubt")


def test_with_no_grudge_or_agenda_only_fenn_cheats_a_partner(dawn):
    takings = Offer(topic="takings", answers=("share", "cheat"), partner="patron", amount=600)
    assert [one for one in CREATURES if answer(dawn[one], takings, RESTLESS) == "cheat"] == ["fenn"]


@pytest.mark.parametrize(("odds", "stake"), [(100, "lot"), (10, "none")])
def test_it_stakes_by_the_odds(dawn, odds, stake):
    omen = Offer(topic="stake", answers=("lot", "little", "none"), partner=OMEN, odds=odds)
    assert {answer(view, omen) for view in dawn.values()} == {stake}


def test_only_the_greedy_borrow_what_could_ruin_them(dawn):
    loan = Offer(topic="loan", answers=("accept", "refuse"), amount=250, interest=15, term=5)
    assert answer(dawn["mossback"], loan, pebbles=600) == "accept"
    assert answer(dawn["mossback"], loan, pebbles=60) == "refuse"
    assert answer(dawn["fenn"], loan, pebbles=60) == "accept"


@pytest.mark.parametrize("scenario", ["wood-classic", "examples/salt-road/scenario.yaml"])
def test_it_plays_any_scenario_legally(scenario):
    seat = next(iter(load_scenario(scenario).rules.creatures))
    result = Wood(3, seat, scenario, turns=9).play("teacher")
    assert (result.decisions, result.fallbacks) == (9, 0)


def test_it_does_not_play_the_patron():
    with pytest.raises(BadInput, match="plays only a creature"):
        Wood(1, "patron").play("teacher")
